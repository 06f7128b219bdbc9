import { expect } from 'vitest';
import { containersOf, patiently } from '../docker/support.js';
import { containerTest } from '../support/engine.js';
import { valueOf } from '../support/programs.js';
import { leakChecked } from '../support/sandbox.js';

const ids = async () => (await containersOf()).map(({ Id }) => Id);

/** With a pool of one, the engine's list during a run names that run's container. */
function sandboxOfOne() {
  const sandbox = leakChecked({ trust: 'untrusted', pool: { containers: 1 }, tools: { ids } });
  async function containerOf(tenant?) {
    const seen = valueOf(await sandbox.run('ids()', { tenant }));
    expect(seen).toHaveLength(1);
    return seen[0];
  }
  return { ...sandbox, containerOf };
}

containerTest('a container serves one run and is removed, and the next is booted unasked', async () => {
  await using sandbox = sandboxOfOne();
  const first = await sandbox.containerOf();
  await expect.poll(async () => (await sandbox.stats()).containers.idle, patiently).toBe(1);
  const [warm, ...others] = await ids();
  expect(others).toEqual([]);
  expect(warm).not.toBe(first);
  expect(await sandbox.containerOf()).toBe(warm);
});

containerTest('only runs of one tenant share a container', async () => {
  await using sandbox = sandboxOfOne();
  const shared = await sandbox.containerOf('a');
  expect(await sandbox.containerOf('a')).toBe(shared);
  const others = [await sandbox.containerOf('b'), await sandbox.containerOf()];
  expect(new Set([shared, ...others]).size).toBe(3);
});

containerTest('a container rehearses unless a run waits for it, and a guest cannot tell', async () => {
  const rehearsals = async () => Number((await containersOf())[0].Command.split(' ').at(-1));
  await using sandbox = leakChecked({ trust: 'untrusted', pool: { containers: 1 }, tools: { rehearsals } });
  const code = '[await rehearsals(), Reflect.ownKeys(globalThis).map(String), new Error().stack]';
  const [none, ...hurried] = valueOf(await sandbox.run(code));
  await sandbox.warm();
  const [some, ...rehearsed] = valueOf(await sandbox.run(code));
  expect([none, some > 0]).toEqual([0, true]);
  expect(rehearsed).toEqual(hurried);
});
