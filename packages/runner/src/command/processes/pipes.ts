import { readSync } from 'node:fs';
import { Socket, type SocketConstructorOpts } from 'node:net';

const buffer = Buffer.alloc(64 * 1024);
/** The most that a pipe can hold. More than this after the end comes from another command that opened it. */
const PIPE_MAX_BYTES = 1024 * 1024;

/** Gives each piece to `deliver`, which must not keep it. The function returned takes what is left, and closes. */
export function readPipe(fd: number, deliver: (bytes: Uint8Array) => void): () => void {
  const callback = (length: number): boolean => {
    deliver(buffer.subarray(0, length));
    return true;
  };
  const socket = new Socket({ fd, writable: false, onread: { buffer, callback } } as SocketConstructorOpts);
  socket.on('error', () => {});

  return () => {
    try {
      for (let total = 0; !socket.destroyed && total < PIPE_MAX_BYTES;) {
        const length = readSync(fd, buffer);
        if (length === 0) break;
        callback(length);
        total += length;
      }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
    } finally {
      socket.destroy();
    }
  };
}

/** A program need not read its stdin, so a broken pipe is no error. */
export function writePipe(fd: number): Socket {
  return new Socket({ fd, readable: false }).on('error', () => {});
}
