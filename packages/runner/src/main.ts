// The runner: the same program in a child process and in a container. It speaks frames on stdin and stdout.

import './environment.js';
import { FrameWriter } from '@hardwall/protocol/frames';
import { runnerSettings } from '@hardwall/protocol/process';
import { Socket } from 'node:net';
import { IsolateHost } from './isolate/host.js';
import { GuestIsolate } from './isolate/isolate.js';
import { rehearse } from './isolate/rehearsal.js';

const READ_BYTES = 256 * 1024;
const { memoryMb, rehearsals } = runnerSettings(process.argv.slice(2));

/** `process.exit` waits for a spinning isolate, and PID 1 cannot send itself SIGKILL. */
function die(): never {
  if (process.pid !== 1) process.kill(process.pid, 'SIGKILL');
  process.abort();
}

process.on('uncaughtException', (error) => {
  console.error(error);
  die();
});

function serve(): void {
  const writer = new FrameWriter(process.stdout);
  const first = new GuestIsolate(memoryMb);
  // So that its run finds its thread made.
  if (rehearsals > 0) first.limber();
  const host = new IsolateHost(writer, first);
  const buffer = Buffer.allocUnsafeSlow(READ_BYTES);
  const callback = (length: number): boolean => (host.read(buffer.subarray(0, length)), true);
  // Not process.stdin, whose stream costs more than a small frame does.
  const input = new Socket({ fd: 0, writable: false, onread: { buffer, callback } });
  // The owner has gone.
  input.on('end', die).on('error', die);
  process.stdout.on('error', die);
  writer.sendNow({ type: 'ready' });
}

void rehearse(rehearsals).then(serve);
