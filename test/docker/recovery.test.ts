import { createSandbox } from 'hardwall';
import { expect } from 'vitest';
import { containerTest } from '../support/engine.js';
import { containersOf, dockerAt, engineOfFile, openEngine, patiently, untrusted } from './support.js';

const ownEngine = engineOfFile();

containerTest(
  'after the engine restarts, the same sandbox works again and its old containers are gone',
  async ({ skip }) => {
    const engine = await ownEngine(skip);
    const { host } = engine;
    await using sandbox = createSandbox({ ...untrusted, docker: { host }, pool: { containers: 2 } });
    await sandbox.warm('container');
    const before = (await containersOf(process.pid, { host })).map(({ Id }) => Id);

    let halted;
    const tools = { halt: () => void (halted = engine.halt()) };
    await expect(sandbox.run('await halt(); for (;;);', { tools })).rejects.toMatchObject({
      code: 'WORKER_CRASHED',
      retryable: false,
    });
    await halted;
    await expect(sandbox.run('return 1')).rejects.toMatchObject({ code: 'DOCKER_UNAVAILABLE', retryable: true });

    await engine.start();
    // The pool backs off after a failed start, and answers with that failure until it tries again.
    await expect
      .poll(() => sandbox.run('return 2').catch((error) => error), patiently)
      .toMatchObject({ status: 'ok', value: 2 });
    expect((await containersOf(process.pid, { host })).filter(({ Id }) => before.includes(Id))).toEqual([]);
  },
);

containerTest('a runner image that was pruned is built again', async ({ skip }) => {
  const { host } = await ownEngine(skip);
  const engine = openEngine({ host });
  const image = await engine.use(async ({ runnerImage }) => runnerImage);
  await (await dockerAt(host)).getImage(image).remove();
  await engine.startRunner({ memoryBytes: 128 << 20 });
  expect(await containersOf(process.pid, { host })).toMatchObject([{ Image: image, State: 'running' }]);
});

containerTest('a runner whose engine goes away says so', async ({ skip }) => {
  const own = await ownEngine(skip);
  const runner = await openEngine({ host: own.host }).startRunner({ memoryBytes: 128 << 20 });
  await own.halt();
  expect(await runner.ended).toEqual({
    cause: 'crashed',
    detail: expect.stringContaining('the Docker engine went away'),
  });
});
