import { readSync } from 'node:fs';
import { Socket, type SocketConstructorOpts } from 'node:net';

const buffer = Buffer.alloc(64 * 1024);
/** The most that a pipe can hold. Any more output after a command's exit comes from another command that opened it. */
const PIPE_MAX_BYTES = 1024 * 1024;

/**
 * Passes each chunk of a pipe to `deliver`, which must not keep it, because the buffer is reused. Returns a function
 * that delivers whatever remains in the pipe and then closes it.
 */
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

/** Opens a pipe for writing. A program need not read its stdin, so errors such as a broken pipe are ignored. */
export function writePipe(fd: number): Socket {
  return new Socket({ fd, readable: false }).on('error', () => {});
}
