import { cpSync, globSync, lstatSync, mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { nodeFileTrace } from '@vercel/nft';
import { expect } from 'vitest';
import { testImage } from '../../scripts/presets/test-image.mjs';
import { containerTest } from '../support/engine.js';
import { checkout, runScript } from '../support/processes.js';
import { scratchFolder } from '../support/scratch.js';

/** Puts the package in a node_modules folder, since tracers are stricter there than with an app's own files. */
function install(): string {
  const installed = join(realpathSync(scratchFolder()), 'node_modules/hardwall');
  const { files, dependencies, optionalDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const filter = (path) => path !== join(checkout, 'dist/types');
  for (const name of [...files, 'package.json'])
    cpSync(join(checkout, name), join(installed, name), { recursive: true, filter });
  const dependency = (name) => realpathSync(join(checkout, 'node_modules', name));
  const link = (from, name) => {
    mkdirSync(join(installed, '..', name, '..'), { recursive: true });
    symlinkSync(realpathSync(from), join(installed, '..', name));
  };
  for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
    if (name !== 'rolldown') link(dependency(name), name);
  }
  // Package managers put rolldown's native code where both it and Hardwall can resolve it.
  cpSync(dependency('rolldown'), join(installed, '../rolldown'), { recursive: true });
  const siblings = dirname(dependency('rolldown'));
  for (const name of globSync('@rolldown/*', { cwd: siblings })) link(join(siblings, name), name);
  return installed;
}

/** Copies what a tracer finds from this file into a new root folder, as Next.js does for its standalone output. */
async function deploy(entry: string): Promise<string> {
  const root = scratchFolder();
  // Parsing the runner's bundles would double the time. To skip them can only make the tracer find less.
  const read = async (path) => (path.includes('/dist/runner/') ? '' : readFile(path, 'utf8').catch(() => null));
  const { fileList } = await nodeFileTrace([entry], { base: '/', readFile: read });
  for (const file of fileList) {
    const [from, to] = [join('/', file), join(root, file)];
    mkdirSync(dirname(to), { recursive: true });
    if (lstatSync(from).isSymbolicLink()) symlinkSync(join(root, realpathSync(from)), to);
    else cpSync(from, to);
  }
  return root;
}

containerTest('the files that a tracer finds are enough for both tiers, a command and a package', async () => {
  const installed = install();
  const deployed = join(await deploy(join(installed, 'dist/index.js')), installed);

  const filesOf = (cwd) => globSync('{dist/*/,images/,seccomp/}**', { cwd }).sort();
  expect(filesOf(deployed)).toEqual(filesOf(installed));
  const prebuildsOf = (cwd) => globSync('*/*', { cwd: join(cwd, '../isolated-vm/prebuilds') }).sort();
  expect(prebuildsOf(deployed)).toEqual(prebuildsOf(installed));
  expect(prebuildsOf(deployed)).not.toEqual([]);
  rmSync(installed, { recursive: true });

  const { stdout } = await runScript(
    `import { createSandbox } from 'hardwall';
    await using sandbox = createSandbox({ pool: { isolates: 1, containers: 1 }, docker: { pull: false } });
    const code = 'const url: URL = new URL("https://example.invalid/42"); url.pathname';
    const results = await Promise.all([
      sandbox.run(code),
      sandbox.run(code, { trust: 'untrusted' }),
      sandbox.exec({ language: 'shell', code: 'printf hi', image: '${await testImage()}' }),
      sandbox.run('import { Validator } from "@cfworker/json-schema"; typeof Validator', { packages: ['@cfworker/json-schema'] }),
    ]);
    console.log(results.map(({ tier = '', value, stdout, error }) => tier + ' ' + (value ?? stdout ?? error.message)).join());`,
    { cwd: deployed },
  );
  expect(stdout).toBe('isolate /42,container /42, hi,isolate function\n');
});
