// The command runner's connection to the host, which is frames on stdin and stdout.

import { writeSync } from 'node:fs';
import { CHUNK_BYTES, type CommandEvent, type CommandRequest } from '@hardwall/protocol/command';
import { encodeFrame, FrameReader } from '@hardwall/protocol/frames';

/** Sends an event. It returns only once the frame is written, so the buffer of `payload` may then be reused. */
export type Send = (event: CommandEvent, payload?: Uint8Array) => void;

const STDOUT = 1;
const COLLECT_EVERY_BYTES = 4 * CHUNK_BYTES;
const pause = new Int32Array(new SharedArrayBuffer(4));
let movedBytes = 0;

/**
 * Collects garbage after every megabyte of input. Used buffers count against the command's memory limit, and V8
 * would otherwise let tens of megabytes of them pile up.
 */
export function collectGarbageAfter(bytes: number): void {
  movedBytes += bytes;
  if (movedBytes < COLLECT_EVERY_BYTES) return;
  movedBytes = 0;
  globalThis.gc?.({ type: 'minor' });
}

/** Blocks while the host is not reading. That backpressure in turn slows a command that floods its output. */
function writeAll(bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(STDOUT, bytes, written);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') process.exit(1);
      Atomics.wait(pause, 0, 0, 1);
    }
  }
}

export const send: Send = (event, payload) => {
  for (const piece of encodeFrame(event, payload && [payload])) writeAll(piece);
};

/**
 * Handles the host's requests. When the host disconnects, this process exits. It is PID 1, so the kernel then kills
 * everything else in the container.
 */
export function listen(handle: (request: CommandRequest, payload: Buffer) => void): void {
  const reader = new FrameReader({ headerBytes: Infinity, payloadBytes: Infinity });
  process.stdin.on('data', (chunk: Buffer) => {
    for (const { header, payload } of reader.read(chunk)) handle(header as CommandRequest, payload);
    collectGarbageAfter(chunk.length);
  });
  process.stdin.on('end', () => process.exit(0)).on('error', () => process.exit(1));
}
