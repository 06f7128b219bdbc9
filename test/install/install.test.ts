import { existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { containerTest } from '../support/engine.js';
import { checkout, copyCheckout, findOldNode, newProject } from './consumer.js';

const INSTALL_MS = 300_000;

const LOADERS = {
  'import.mjs': "import { createSandbox } from 'hardwall';",
  'require.cjs': "const { createSandbox } = require('hardwall');",
};

const program = (loader, trust) => `${loader}
  const sandbox = createSandbox({ trust: '${trust}' });
  sandbox
    .run('return await add(input, 2)', { input: 40, tools: { add: (a, b) => a + b } })
    .then(({ tier, status, value }) => console.log(tier, status, value), (error) => console.log(error.message))
    .finally(() => sandbox.close());`;

const TYPED = `
  import { createSandbox, HardwallError } from 'hardwall';
  export async function main(): Promise<number | string> {
    const result = await createSandbox().run('return 1', { trust: 'untrusted' });
    // @ts-expect-error: only a result that is ok has a value
    result.value;
    await createSandbox().run('input', { check: (value) => value.open > 0 });
    const guarded = await createSandbox().run('input', { check: (value): value is string => value !== '' });
    // @ts-expect-error: the guard makes it a string
    if (guarded.status === 'ok') guarded.value.toFixed(guarded.value.length);
    // @ts-expect-error: not a level of trust
    createSandbox({ trust: 'maybe' });
    return result.status === 'ok' ? result.usage.wallMs : new HardwallError('SANDBOX_CLOSED', result.error.message).code;
  }`;

const oldNode = findOldNode();
const saidOnOldNode = [];
const installs = {};
let parent;

/**
 * An install from git fetches every development dependency, so there is only one. It is made on the Node that is too
 * old, if there is one, and then mended as the error says: a newer Node, and `npm install`.
 */
async function installFromGit(repository) {
  const project = newProject(parent, oldNode);
  await project.install(`git+${pathToFileURL(repository)}`);
  if (!oldNode) return project;
  for (const trust of ['semi-trusted', 'untrusted']) {
    saidOnOldNode.push(await project.runFile('import.mjs', program(LOADERS['import.mjs'], trust)));
  }
  project.useNode(process.execPath);
  await project.install();
  return project;
}

async function pack(repository) {
  symlinkSync(join(checkout, 'node_modules'), join(repository, 'node_modules'));
  const packer = newProject(parent);
  const packed = await packer.run('npm', ['pack', '--loglevel=error', repository]);
  return join(packer.folder, packed.split('\n').at(-1));
}

async function installTarball(packing, env = {}) {
  const project = newProject(parent);
  await project.install(await packing, env);
  return project;
}

// They all start now, since each spends much of its time waiting for the registry.
beforeAll(async () => {
  parent = mkdtempSync(join(tmpdir(), 'hardwall-install-'));
  const repository = copyCheckout(join(parent, 'repository'));
  const packing = pack(repository);
  installs.git = installFromGit(repository);
  installs.tarball = installTarball(packing);
  // The addon's install script looks for a prebuild of this architecture, then tries to compile.
  installs.noPrebuild = installTarball(packing, { npm_config_arch: 'riscv64' });
  await Promise.allSettled(Object.values(installs));
}, INSTALL_MS);

afterAll(() => rmSync(parent, { recursive: true, force: true }));

describe.for(['tarball', 'git'])('installed from %s with no compiler', (source) => {
  let project;
  beforeAll(async () => {
    project = await installs[source];
  });

  test.for(Object.keys(LOADERS))('%s runs in the isolate', async (file) => {
    expect(await project.runFile(file, program(LOADERS[file], 'semi-trusted'))).toBe('isolate ok 42');
  });

  containerTest.for(Object.keys(LOADERS))('%s runs in a container', async (file) => {
    expect(await project.runFile(file, program(LOADERS[file], 'untrusted'))).toBe('container ok 42');
  });

  test('it brings at most 25 packages, and only the addon has an install script', () => {
    const { packages } = JSON.parse(readFileSync(join(project.folder, 'node_modules/.package-lock.json'), 'utf8'));
    const paths = Object.keys(packages);
    expect(paths.length).toBeLessThanOrEqual(25);
    expect(paths.filter((path) => packages[path].hasInstallScript)).toEqual(['node_modules/isolated-vm']);
  });

  test('`hardwall mcp` serves with no optional peer installed', async () => {
    const client = new Client({ name: 'test', version: '1.0.0' });
    onTestFinished(() => client.close());
    const args = [join(project.folder, 'node_modules/hardwall/dist/cli.js'), 'mcp'];
    const env = { DOCKER_HOST: 'unix:///nonexistent/docker.sock' };
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
    const reply = await client.callTool({ name: 'run_code', arguments: { code: '6 * 7' } });
    expect(reply.content).toEqual([{ type: 'text', text: '42' }]);
  });

  test('its types check under nodenext, from either kind of module', async () => {
    const files = ['typed.mts', 'typed.cts'];
    for (const file of files) writeFileSync(join(project.folder, file), TYPED);
    const typeRoots = [join(checkout, 'node_modules/@types')];
    const compilerOptions = { module: 'nodenext', strict: true, noEmit: true, types: ['node'], typeRoots };
    writeFileSync(join(project.folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));
    expect(await project.run('node', [join(checkout, 'node_modules/typescript/bin/tsc')])).toBe('');
  });
});

test('on too old a Node it installs, and the first run says so', async ({ skip }) => {
  skip(!oldNode, 'there is no Node 20 to 23 on PATH');
  await installs.git;
  expect(saidOnOldNode).toEqual(Array(2).fill(expect.stringMatching(/^RUNNER_UNAVAILABLE: .*Node(\.js)? 24/s)));
});

test('with no prebuild for the platform it installs, and the first run says so', async () => {
  const project = await installs.noPrebuild;
  expect(existsSync(join(project.folder, 'node_modules/isolated-vm'))).toBe(false);
  const said = await project.runFile('import.mjs', program(LOADERS['import.mjs'], 'semi-trusted'));
  expect(said).toMatch(/^RUNNER_UNAVAILABLE: .*isolated-vm/s);
});
