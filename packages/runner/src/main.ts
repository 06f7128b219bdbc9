// The runner: the same program in a child process and in a container. It speaks frames on stdin and stdout.

import './environment.js';
import { FrameReader, FrameWriter } from '@hardwall/protocol/frames';
import { DEFAULT_LIMITS } from '@hardwall/protocol/limits';
import type { HostMessage } from '@hardwall/protocol/messages';
import { IsolateHost } from './isolate/host.js';
import { rehearse } from './isolate/rehearsal.js';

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
  const reader = new FrameReader({ headerBytes: Infinity, payloadBytes: Infinity });
  const host = new IsolateHost(writer, Number(process.argv[2] ?? DEFAULT_LIMITS.memoryMb));
  process.stdin.on('data', (chunk: Buffer) => {
    for (const { header, payload } of reader.read(chunk)) host.receive(header as HostMessage, payload);
    host.drained();
  });
  // The owner has gone.
  process.stdin.on('end', die).on('error', die);
  process.stdout.on('error', die);
  writer.send({ type: 'ready' });
}

void rehearse().then(serve);
