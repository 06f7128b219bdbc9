import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { CommandContainer } from '../../src/exec/container.js';
import { ContainerProcess } from '../../src/exec/process.js';
import { Worker } from '../../src/pool/worker.js';
import { RunClock } from '../../src/lifecycle/clock.js';

test("a deadline does not pass between a container's death and its explanation", async () => {
  const { promise: ended, resolve: end } = Promise.withResolvers();
  const runner = { input: new PassThrough(), output: new PassThrough(), ended, kill() {} };
  const container = new CommandContainer({ worker: new Worker(runner), release() {} });
  const onExpiry = vi.fn();
  const clock = new RunClock(500, onExpiry);
  const { exited } = new ContainerProcess(container, {}, { clock });
  clock.resume();
  runner.output.end();
  await sleep(700);
  end({ cause: 'out-of-memory', detail: '' });
  await expect(exited).rejects.toMatchObject({ end: { cause: 'out-of-memory' } });
  clock.stop();
  expect(onExpiry).not.toHaveBeenCalled();
});
