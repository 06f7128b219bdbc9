import { LogBudget, type LogEntry } from '@hardwall/protocol';
import type { OutputStream } from '@hardwall/protocol/command';
import { ByteQueue } from '../byte-queue.js';

const NEWLINE = 0x0a;
const LEVELS = { stdout: 'log', stderr: 'error' } as const;

/** Turns a cell's two streams into log entries, one for each line. */
export class LineLog {
  readonly #budget: LogBudget;
  readonly #logBytes: number;
  readonly #log: (entry: LogEntry) => void;
  readonly #line = new ByteQueue();
  #stream: OutputStream = 'stdout';

  constructor(logBytes: number, log: (entry: LogEntry) => void) {
    this.#budget = new LogBudget(logBytes);
    this.#logBytes = logBytes;
    this.#log = log;
  }

  get truncated(): boolean {
    return this.#budget.cut;
  }

  push(stream: OutputStream, bytes: Buffer): void {
    // An unfinished line is not held back behind the other stream.
    if (stream !== this.#stream) this.flush();
    this.#stream = stream;
    for (let start = 0; start < bytes.length && !this.truncated;) {
      const end = bytes.indexOf(NEWLINE, start);
      this.#line.push(bytes.subarray(start, end < 0 ? undefined : end));
      if (end >= 0 || this.#line.length > this.#logBytes) this.#endLine();
      start = end < 0 ? bytes.length : end + 1;
    }
  }

  flush(): void {
    if (this.#line.length > 0) this.#endLine();
  }

  #endLine(): void {
    const text = this.#budget.take(this.#line.bytes, false);
    this.#line.drop(this.#line.length);
    if (text !== undefined) this.#log({ level: LEVELS[this.#stream], text });
  }
}
