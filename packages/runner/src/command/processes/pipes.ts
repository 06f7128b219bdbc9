import { readSync } from 'node:fs';
import { Socket, type SocketConstructorOpts } from 'node:net';
import { libc } from '../libc.js';

export const PIPE_BYTES = 64 * 1024;
export const FIONREAD = 0x541b;
const sharedBuffer = Buffer.alloc(PIPE_BYTES);

/** Where a command's input is written. */
export interface Input {
  write(bytes: Uint8Array, done: (error?: Error | null) => void): void;
  destroy(): void;
}

export interface PipeReader {
  /** Delivers whatever is in the pipe now. */
  drain(): void;
  /** Drains the pipe, and closes it. */
  close(): void;
}

/** Passes each chunk of a pipe to `deliver`, which must not keep it, because the buffer is reused. */
export function readPipe(fd: number, deliver: (bytes: Uint8Array) => void, buffer = sharedBuffer): PipeReader {
  const callback = (length: number): boolean => {
    deliver(buffer.subarray(0, length));
    return true;
  };
  const socket = new Socket({ fd, writable: false, onread: { buffer, callback } } as SocketConstructorOpts);
  socket.on('error', () => {});

  function drain(): void {
    // Asking first is much cheaper than the error that reading an empty pipe throws.
    const unread = new Int32Array(1);
    if (socket.destroyed || libc.ioctl(fd, FIONREAD, unread) !== 0) return;
    try {
      for (let left = unread[0]!, length = 1; left > 0 && length > 0; left -= length)
        if ((length = readSync(fd, buffer)) > 0) callback(length);
    } catch (error) {
      // A command can open its pipe for reading too.
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
    }
  }

  return {
    drain,
    close() {
      drain();
      socket.destroy();
    },
  };
}

/** Opens a pipe for writing. A program need not read its stdin, so errors such as a broken pipe are ignored. */
export function writePipe(fd: number): Socket {
  return new Socket({ fd, readable: false }).on('error', () => {});
}
