import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { bundlePackages } from 'hardwall';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { sleep, valueOf } from '../support/programs.js';
import { leakChecked, onBothTiers } from '../support/sandbox.js';

const app = mkdtempSync(join(tmpdir(), 'hardwall-app-'));
afterAll(() => rmSync(app, { recursive: true }));

function install(name, manifest, files = {}) {
  for (const [path, text] of Object.entries({
    'package.json': JSON.stringify({ name, version: '1.0.0', ...manifest }),
    ...files,
  })) {
    const file = join(app, 'node_modules', name, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}

let packages;
beforeAll(async () => {
  writeFileSync(join(app, 'secret.json'), '"secret"');
  install(
    'plain',
    { main: 'lib/main' },
    {
      'lib/main.js': `const state = require('./state'); module.exports = () => ++state.count; module.exports.named = 1;
      module.exports.lazy = () => require('./noisy'); module.exports.optional = () => require('not-installed');`,
      'lib/state.js': 'exports.count = 0',
      'lib/noisy.js': `console.log('loaded'); require('fs').writeFileSync(${JSON.stringify(`${app}-ran`)}.replaceAll('/', '_'), '')`,
      'lib/index.js': 'exports.__esModule = true; exports.default = "inner"',
      'data.json': '{ "n": 1 }',
      'test/broken.js': 'this is not JavaScript',
      '.env.json': '"hidden"',
      'large.js': `module.exports = "${'x'.repeat(2 ** 21)}"`,
    },
  );
  symlinkSync(join(app, 'secret.json'), join(app, 'node_modules/plain/link.json'));
  install('plugin', { peerDependencies: { plain: '*' } }, { 'index.js': 'require("plain").plugged = true' });
  const exports = {
    '.': { import: './esm.mjs', require: './cjs.cjs' },
    './parts/*': './parts/*.mjs',
    './parts/closed': null,
  };
  install(
    '@scope/dual',
    { exports },
    {
      'esm.mjs':
        'import { basename } from "node:path"; export let count = 0; export const add = () => count++; export default basename("a/esm")',
      'cjs.cjs': 'module.exports = "cjs"',
      'parts/a/b.mjs': 'export const later = async () => (await import("../../private.mjs")).default',
      'parts/closed.mjs': 'export default 1',
      'private.mjs': 'export default "private"',
    },
  );
  packages = await bundlePackages(['plain', 'plugin', '@scope/dual'], { from: app });
});

onBothTiers(({ test, sandbox }) => {
  const run = (code, options = {}) => sandbox.run(code, { packages, ...options });

  test('default imports, named imports and subpaths are as in Node', async () => {
    const result = await run(`
      import next, { named } from 'plain'; import inner from 'plain/lib/index.js'; import 'plugin';
      import dual, { add, count } from '@scope/dual'; import { later } from '@scope/dual/parts/a/b';
      next(); add();
      return [named, require('plain') === next, require('plain/lib/' + 'state').count, inner.default, require('plain/data'),
        next.plugged, dual, require('@scope/dual'), await later(), require('plain/large').length]`);
    expect(valueOf(result)).toEqual([1, true, 1, 'inner', { n: 1 }, true, 'esm', 'cjs', 'private', 2 ** 21]);
    expect(result).toMatchObject({ logs: [], calls: [] });
  });

  test("an import picks only from the index, and a package's code runs only in the guest", async () => {
    const refused = [
      'plain/../../secret.json',
      'plain/link.json',
      'plain/.env.json',
      'plain/0.js',
      'plain/constructor',
      '@scope/dual/private.mjs',
      '@scope/dual/parts/closed',
      'lodash',
      join(app, 'secret.json'),
      `plain/${'x'.repeat(2000)}`,
    ];
    const code = `const outcome = (load) => { try { load(); return 'loaded' } catch (error) { return error.name } };
      [input.filter((name) => outcome(() => require(name)) === 'loaded'), outcome(() => require('plain/test/broken.js')),
        outcome(require('plain').optional), outcome(require('plain').lazy)]`;
    const result = await run(code, { input: refused });
    expect(valueOf(result)).toEqual([[], 'SyntaxError', 'ModuleNotAllowedError', 'loaded']);
    expect(result.logs).toMatchObject([{ text: 'loaded' }]);
    expect((await run('require("axios")')).error.message).toMatch(/The modules here are .*plain/);
    expect(existsSync(`${app}-ran`.replaceAll('/', '_'))).toBe(false);
    expect((await sandbox.run('require("plain")', { node: true })).error.name).toBe('ModuleNotAllowedError');
  });

  test('`modules` wins, and packages work in contexts, in handles and with frozen intrinsics', async () => {
    expect(valueOf(await run('require("plain")', { modules: { plain: 'module.exports = 7' } }))).toBe(7);
    await using context = await sandbox.context({ freezeIntrinsics: true });
    const turns = [
      context.run('const next = require("plain"); next()', { packages }),
      context.run('require("plain/data").n + next()'),
    ];
    expect((await Promise.all(turns)).map(valueOf)).toEqual([1, 3]);
    const { value, release } = await run('return () => require("plain/data.json").n', { retainHandles: true });
    expect(valueOf(await value())).toBe(1);
    await release();
  });

  test('a bundle saved in the first format still loads', async () => {
    const saved = JSON.parse(readFileSync(new URL('package-bundle-v1.json', import.meta.url), 'utf8'));
    const code = 'import greet, { mark } from "greeting"; [greet("Ann"), mark, require("greeting/words.json").hello]';
    expect(valueOf(await sandbox.run(code, { packages: saved }))).toEqual(['Hello, Ann!', '!', 'Hello']);
  });

  test('an installed package is found by its name', async () => {
    const code = 'import { chunk } from "lodash"; chunk([1, 2, 3], 2)';
    expect(valueOf(await sandbox.run(code, { packages: ['lodash'] }))).toEqual([[1, 2], [3]]);
  });

  test.for([
    [['not-installed'], /"not-installed" is not installed/],
    [['../secret.json'], /packages.*package's name/],
    [['lodash/get'], /no version or subpath/],
    [[{ format: 99 }], /newer Hardwall/],
    [[{ format: 1, packages: {} }], /damaged/],
  ])('bad packages are refused: %j', async ([given, message]) => {
    const expected = { code: 'INVALID_OPTIONS', message: expect.stringMatching(message) };
    await expect(sandbox.run('1', { packages: given })).rejects.toMatchObject(expected);
  });
});

test('a worker that has compiled a package ahead of time gives each run a new copy, and only if it is listed', async () => {
  await using sandbox = leakChecked({ pool: { isolates: 1 } });
  for (let n = 0; n < 4; n++) {
    const result = await sandbox.run('[require("plain")(), new URL("http://a.test").host, (URL.seen ??= input)]', {
      packages,
      input: n,
    });
    expect(valueOf(result)).toEqual([1, 'a.test', n]);
    await sleep(150);
  }
  expect((await sandbox.run('require("plain")', { node: true })).error.name).toBe('ModuleNotAllowedError');
});

test("a bundle's file cannot close its wrapper, and so cannot run outside a run", async () => {
  await using sandbox = leakChecked();
  const chunks = { '0.js': { code: '}), (globalThis.escaped = true), (function () {', imports: [] } };
  const bundle = { format: 1, packages: { bad: '1' }, entries: { 'require:bad': ['0.js', false] }, chunks };
  const code = 'try { require("bad") } catch (error) { return [error.name, globalThis.escaped] }';
  expect(valueOf(await sandbox.run(code, { packages: [bundle] }))).toEqual(['SyntaxError', undefined]);
});

test('a package is bundled once for each version, and a bundle holds no path of this machine', async () => {
  const bundle = async () => (await bundlePackages(['changing'], { from: app }))[0];
  install('changing', {}, { 'index.js': 'module.exports = 1' });
  expect(await bundle()).toBe(await bundle());
  install('changing', { version: '2.0.0' }, { 'index.js': 'module.exports = 2' });
  await using sandbox = leakChecked();
  expect(valueOf(await sandbox.run('require("changing")', { packages: [await bundle()] }))).toBe(2);
  expect(JSON.stringify(packages.find((bundle) => bundle.packages['@scope/dual']))).not.toContain('hardwall-app-');
});

test('a package that needs a native addon is refused by name', async () => {
  install('native', {}, { 'index.js': 'module.exports = require("./build/addon.node")', 'build/addon.node': '' });
  install('wrapper', { dependencies: { native: '*' } }, { 'index.js': 'require("native")' });
  await expect(bundlePackages(['wrapper'], { from: app })).rejects.toThrow(
    /INVALID_OPTIONS.*"wrapper" needs a native addon \(in "native"\)/,
  );
});
