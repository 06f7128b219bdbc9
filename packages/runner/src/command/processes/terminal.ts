// A pseudo-terminal of the container's own. It is not joined to any terminal of the host: only its bytes leave.

import { closeSync, constants, openSync, readSync, writeSync } from 'node:fs';
import type { Socket, SocketConstructorOpts } from 'node:net';
import type { TerminalSize } from '@hardwall/protocol/command';
import { codeOf } from '../files/root.js';
import { libc, OPAQUE_BYTES } from '../libc.js';
import { FIONREAD, type Input, PIPE_BYTES, type PipeReader } from './pipes.js';

const { O_NOCTTY, O_NONBLOCK, O_RDWR } = constants;
const TCGETS = 0x5401;
const TCSETS = 0x5402;
const TIOCSWINSZ = 0x5414;
const TIOCGPTN = 0x80045430;
const TIOCSPTLCK = 0x40045431;
/** The places of two sets of flags in a termios, and one flag of each. */
const [INPUT_FLAGS, IUTF8] = [0, 0x4000];
const [LOCAL_FLAGS, ECHO] = [3, 0x8];
/** Ctrl-D. */
const END_OF_INPUT = '\x04';
const RETRY_MS = 5;
const MAX_PRELOAD_MS = 1000;
const sleeper = new Int32Array(new SharedArrayBuffer(4));
/** A terminal buffers less than this many reads, so any more would come from another command that has opened it. */
const MAX_LAST_READS = 64;

export class Terminal implements Input {
  readonly master: number;
  /** The runner keeps this open too, so that the master does not fail while the program has it closed. */
  readonly slave: number;
  #reader: Socket | undefined;
  #retry: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(size: TerminalSize) {
    this.master = openSync('/dev/ptmx', O_RDWR | O_NOCTTY | O_NONBLOCK);
    try {
      const number = new Uint32Array(1);
      libc.ioctl(this.master, TIOCSPTLCK, number);
      libc.ioctl(this.master, TIOCGPTN, number);
      this.slave = openSync(`/dev/pts/${number[0]}`, O_RDWR | O_NOCTTY);
    } catch (error) {
      closeSync(this.master);
      throw error;
    }
    // With this flag, a backspace erases a whole character.
    this.#setFlag(INPUT_FLAGS, IUTF8, true);
    this.resize(size);
  }

  /** Leaves a line for the first reader, with no echo. The kernel takes it in a moment later, so this waits for that. */
  preload(line: string): void {
    this.#setFlag(LOCAL_FLAGS, ECHO, false);
    writeSync(this.master, line);
    const unread = new Int32Array(1);
    for (let ms = 0; ms < MAX_PRELOAD_MS && libc.ioctl(this.slave, FIONREAD, unread) === 0 && !unread[0]; ms++)
      Atomics.wait(sleeper, 0, 0, 1);
    this.#setFlag(LOCAL_FLAGS, ECHO, true);
  }

  resize({ columns, rows }: TerminalSize): void {
    if (this.#usable) libc.ioctl(this.master, TIOCSWINSZ, Uint16Array.of(rows, columns, 0, 0));
  }

  /** Passes each chunk of output to `deliver`, which must not keep it. */
  read(deliver: (bytes: Uint8Array) => void): PipeReader {
    const buffer = Buffer.alloc(PIPE_BYTES);
    const callback = (length: number): boolean => {
      deliver(buffer.subarray(0, length));
      return true;
    };
    const { ReadStream } = process.getBuiltinModule('node:tty');
    this.#reader = new ReadStream(this.master, { onread: { buffer, callback } } as SocketConstructorOpts);
    this.#reader.on('error', () => {}).resume();
    const drain = (): void => {
      for (let reads = 0, length; reads < MAX_LAST_READS && (length = this.#readNow(buffer)); reads++) callback(length);
    };
    return {
      drain,
      close: () => {
        drain();
        this.close();
      },
    };
  }

  /** Node's own stream would block the runner for as long as the program does not read. */
  write(bytes: Uint8Array, done: (error?: Error) => void): void {
    if (!this.#usable) return done(new Error('The terminal is closed.'));
    try {
      bytes = bytes.subarray(writeSync(this.master, bytes));
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') return done(error as Error);
    }
    if (bytes.length === 0) done();
    else this.#retry = setTimeout(() => this.write(bytes, done), RETRY_MS);
  }

  /** A terminal has no end of input but the key for it. */
  destroy(): void {
    this.write(Buffer.from(END_OF_INPUT), () => {});
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#retry);
    if (this.#reader) this.#reader.destroy();
    else closeSync(this.master);
    closeSync(this.slave);
  }

  /** A reader that fails closes the master, whose number may then be given to another file. */
  get #usable(): boolean {
    return !this.#closed && !this.#reader?.destroyed;
  }

  #setFlag(place: number, flag: number, on: boolean): void {
    const settings = new Uint32Array(OPAQUE_BYTES / 4);
    libc.ioctl(this.slave, TCGETS, settings);
    settings[place] = on ? settings[place]! | flag : settings[place]! & ~flag;
    libc.ioctl(this.slave, TCSETS, settings);
  }

  #readNow(buffer: Buffer): number {
    try {
      return this.#usable ? readSync(this.master, buffer) : 0;
    } catch {
      return 0;
    }
  }
}
