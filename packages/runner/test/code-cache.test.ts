import { beforeEach, expect, test, vi } from 'vitest';

let cache;
beforeEach(async () => {
  vi.resetModules();
  cache = await import('../src/isolate/code-cache.js');
});

/** Imitates a run in a fresh isolate. Keys that begin with "npm/" are a package's files. */
function run(...keys) {
  cache.noteFreshIsolate();
  for (const key of keys) cache.rememberScript(key.startsWith('npm/') ? 'package' : 'library', key, 'x'.repeat(5000));
}

/** Returns what is done to an idle isolate, which a run takes after `maxSteps`. */
async function idleSteps({ memoryMb = 128, maxSteps = Infinity } = {}) {
  const steps = [];
  const precompile = ({ key }) => steps.push(`compile ${key}`);
  const preload = (key) => steps.push(`evaluate ${key}`);
  await cache.precompileRecent({ memoryMb, precompile, preload }, () => steps.length < maxSteps);
  return steps;
}

test('scripts that two isolates used are compiled, and only library parts are evaluated', async () => {
  run('url', 'npm/lodash', 'crypto', 'crypto');
  run('url', 'npm/lodash');
  expect(await idleSteps()).toEqual(['compile url', 'compile npm/lodash', 'evaluate url']);
});

test('a script is forgotten after 16 isolates that did not use it', async () => {
  run('npm/lodash');
  run('npm/lodash');
  for (let count = 0; count < 15; count++) run();
  expect(await idleSteps()).toEqual(['compile npm/lodash']);
  run();
  expect(await idleSteps()).toEqual([]);
});

test('where only one script fits, it is the one that was used last', async () => {
  run('npm/old', 'npm/new');
  run('npm/old');
  run('npm/new');
  expect(await idleSteps({ memoryMb: 1 })).toEqual(['compile npm/new']);
});

test.for([0, 1, 3])('nothing is done to an isolate that a run has taken after %i steps', async (maxSteps) => {
  run('url', 'console');
  run('url', 'console');
  expect(await idleSteps({ maxSteps })).toHaveLength(maxSteps);
});
