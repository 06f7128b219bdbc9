import { cpSync, globSync, mkdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rejectionToText } from '../../packages/adapters/src/text/result.js';
import { addonFailure } from '../../packages/sdk/src/tiers/preflight.js';
import { testImage } from '../../scripts/presets/test-image.mjs';
import { copyOfPackage } from '../proof/support.js';
import { containerTest } from '../support/engine.js';
import { checkout, runScript } from '../support/processes.js';

/** Gives what each call came to, in a process that uses the package at `root`. */
async function outcomes(root: string, calls: string[]): Promise<string[]> {
  const { stdout } = await runScript(
    `import { createSandbox } from 'hardwall';
    await using sandbox = createSandbox({ pool: { isolates: 1, containers: 1 }, docker: { pull: false } });
    const said = [${calls}].map((call) => call.then(({ value, stdout }) => value ?? stdout, (error) => error.message));
    console.log(JSON.stringify(await Promise.all(said)));`,
    { cwd: root },
  );
  return JSON.parse(stdout);
}

/** Gives the copy a node_modules of its own, with all that the SDK needs but the addon. */
function removeAddon(root: string): void {
  rmSync(join(root, 'node_modules'));
  mkdirSync(join(root, 'node_modules'));
  for (const name of ['zod', '@cfworker', 'ipaddr.js'])
    symlinkSync(join(checkout, 'node_modules', name), join(root, 'node_modules', name));
}

const ISOLATE = "sandbox.run('1')";
const WITH_PACKAGE = "sandbox.run('1', { packages: ['ws'] })";
const CONTAINER = "sandbox.run('1', { trust: 'untrusted' })";

test('a missing file is named, by the work that needs it', async () => {
  using copy = copyOfPackage();
  for (const name of ['seccomp/isolate-v1.json', 'dist/bundler.js']) rmSync(join(copy.root, name));
  expect(await outcomes(copy.root, [ISOLATE, CONTAINER, WITH_PACKAGE])).toEqual([
    1,
    expect.stringMatching(/^RUNNER_UNAVAILABLE: .* lacks seccomp\/isolate-v1\.json\. .*take the whole package/),
    expect.stringMatching(/^RUNNER_UNAVAILABLE: .* lacks dist\/bundler\.js\. /),
  ]);

  const chunks = globSync('dist/{src,build}-*.js', { cwd: copy.root });
  for (const name of chunks) rmSync(join(copy.root, name));
  for (const name of ['seccomp/isolate-v1.json', 'dist/bundler.js'])
    cpSync(join(checkout, name), join(copy.root, name));
  const incomplete = expect.stringMatching(/^RUNNER_UNAVAILABLE: hardwall's install is incomplete: Cannot find module/);
  expect(await outcomes(copy.root, [CONTAINER, WITH_PACKAGE])).toEqual([incomplete, incomplete]);

  rmSync(join(copy.root, 'dist/runner/guest'), { recursive: true });
  expect((await outcomes(copy.root, [ISOLATE]))[0]).toMatch(/lacks dist\/runner\/guest\/.* and \d+ more files/);
  rmSync(join(copy.root, 'dist/files.cjs'));
  expect((await outcomes(copy.root, [ISOLATE]))[0]).toMatch(/bundler took hardwall in.*serverExternalPackages/);
});

containerTest('without the addon a command runs, and a program is refused on both tiers', async () => {
  using copy = copyOfPackage();
  removeAddon(copy.root);
  const command = `sandbox.exec({ language: 'shell', code: 'printf hi', image: '${await testImage()}' })`;
  const refusal = expect.stringMatching(/^RUNNER_UNAVAILABLE: the isolated-vm addon is not installed/);
  expect(await outcomes(copy.root, [command, ISOLATE, CONTAINER])).toEqual(['hi', refusal, refusal]);
});

test('a prebuild that does not load is explained, without a stack', async () => {
  using copy = copyOfPackage();
  removeAddon(copy.root);
  const addon = realpathSync(join(checkout, 'node_modules/isolated-vm'));
  const damaged = join(copy.root, 'node_modules/isolated-vm');
  for (const name of ['package.json', 'isolated-vm.js']) cpSync(join(addon, name), join(damaged, name));
  symlinkSync(join(addon, '../node-gyp-build'), join(damaged, '../node-gyp-build'));
  for (const name of globSync('prebuilds/*/*', { cwd: addon })) {
    mkdirSync(join(damaged, name, '..'), { recursive: true });
    writeFileSync(join(damaged, name), 'not a library');
  }
  const [said] = await outcomes(copy.root, [ISOLATE]);
  expect(said).toMatch(
    /^RUNNER_UNAVAILABLE: the isolated-vm addon could not be loaded: .*\.node.*\nIts file is damaged.*$/,
  );

  const oldGlibc =
    "Error: /lib/libc.so.6: version `GLIBC_2.34' not found (required by a.node)\n code: 'ERR_DLOPEN_FAILED'";
  expect(addonFailure(oldGlibc)?.message).toMatch(/needs glibc 2\.34.*HARDWALL_NODE_IMAGE/);
});

test.for([
  ['RUNNER_UNAVAILABLE', 'in /srv/app/node_modules/hardwall lacks dist/a.js.', 'in <host path> lacks dist/a.js.'],
  ['RUNNER_UNAVAILABLE', "open '/Users/A B/my app/x.json'. Then", "open '<host path>'. Then"],
  ['RUNNER_UNAVAILABLE', 'not in C:\\Users\\A B\\app. Then', 'not in <host path>. Then'],
  ['WORKER_CRASHED', 'at f (file:///srv/a.js:1:2)', 'at f (<host path>)'],
  ['DOCKER_UNAVAILABLE', '  unix:///home/a/docker.sock   refused', '  <host path>   refused'],
  [
    'INVALID_OPTIONS',
    'packages: "a" is not installed in or above /srv/app.',
    'packages: "a" is not installed in or above <host path>.',
  ],
  ['FILE_ERROR', `${join(homedir(), 'a')} or ${process.cwd()}`, '<host path> or <host path>'],
  ['FILE_NOT_FOUND', 'there is no /workspace/a.txt', 'there is no /workspace/a.txt'],
  ['IMAGE_MISSING', 'no a/b:1, see https://nodejs.org/en', 'no a/b:1, see https://nodejs.org/en'],
])('a model is told no path of the host: %s, %s', ([code, message, told]) => {
  const text = rejectionToText(Object.assign(new Error(message), { code }));
  expect(text).toBe(`The sandbox could not finish the run. ${told}`);
});
