// The runner's entry point. The same program runs in a child process and in a container, and exchanges frames with the
// host on stdin and stdout.

import './environment.js';
import { FrameWriter } from '@hardwall/protocol/frames';
import { runnerSettings } from '@hardwall/protocol/process';
import { writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { inspect } from 'node:util';
import { bindYield, BusyPoll } from './isolate/busy-poll.js';
import { IsolateManager } from './isolate/manager.js';
import { GuestIsolate } from './isolate/isolate.js';
import { warmUpRunner } from './isolate/warm-up.js';
import { prepareSeal } from './seal/seal.js';
import { setThreadStackSize } from './thread-stack.js';
import { resetYoungGenerationSize } from './v8-flags.js';

const READ_BYTES = 256 * 1024;
const { memoryMb, warmUpRuns, requireSeal, mayPoll } = runnerSettings(process.argv.slice(2));

/** Exits at once. `process.exit` would wait for a busy isolate, and PID 1 cannot send itself SIGKILL, so it aborts. */
function exitNow(): never {
  if (process.pid !== 1) process.kill(process.pid, 'SIGKILL');
  process.abort();
}

process.on('uncaughtException', (error) => {
  // A sealed runner could not set up `process.stderr`.
  try {
    writeSync(2, `${inspect(error)}\n`);
  } finally {
    exitNow();
  }
});

function serve(seal: () => void): void {
  const writer = new FrameWriter(process.stdout);
  const first = new GuestIsolate(memoryMb);
  // This creates the isolate's thread now, so that the first run does not wait for that.
  if (warmUpRuns > 0) first.warmUp();
  const manager = new IsolateManager(writer, first, new BusyPoll(mayPoll ? bindYield() : undefined));
  const buffer = Buffer.allocUnsafeSlow(READ_BYTES);
  const callback = (length: number): boolean => {
    manager.read(buffer.subarray(0, length));
    return true;
  };
  // process.stdin is avoided because its stream machinery takes longer than handling a small frame does.
  const input = new Socket({ fd: 0, writable: false, onread: { buffer, callback } });
  // The runner must not outlive the host, so it exits when either pipe closes.
  input.on('end', exitNow).on('error', exitNow);
  process.stdout.on('error', exitNow);
  seal();
  writer.sendNow({ type: 'ready' });
}

const seal = prepareSeal(requireSeal);
setThreadStackSize();
resetYoungGenerationSize();
void warmUpRunner(warmUpRuns).then(() => serve(seal));
