// The `Interface` of `readline`, for input that is not a terminal.

import { builtin } from './builtin.js';
import { abortError, codedError, invalidType } from './errors.js';

export interface InterfaceOptions {
  input: NodeJS.ReadableStream;
  output?: NodeJS.WritableStream | undefined;
  prompt?: string;
  signal?: AbortSignal;
}
export type Answer = (line: string) => void;

const events = builtin('events');
/** Iteration pauses the input when this many lines are waiting. */
const WAITING_LINES = 1024;

export class LineReader extends events.EventEmitter {
  readonly input: NodeJS.ReadableStream;
  readonly output: NodeJS.WritableStream | undefined;
  readonly terminal = false;
  closed = false;
  paused = false;
  readonly #decoder = new (builtin('string_decoder').StringDecoder)('utf8');
  readonly #listeners = {
    data: (chunk: string | Buffer) => this.write(chunk),
    end: () => this.#end(),
    error: (error: unknown) => void this.emit('error', error),
  };
  #prompt: string;
  #unfinished = '';
  #afterReturn = false;
  #answer: Answer | undefined;
  #lines: AsyncIterableIterator<string> | undefined;

  constructor(first: InterfaceOptions | NodeJS.ReadableStream, output?: NodeJS.WritableStream) {
    super();
    const options = first && 'input' in first ? first : ({ input: first, output } as InterfaceOptions);
    if (typeof options.input?.on !== 'function') throw invalidType('input', 'a readable stream', options.input);
    this.input = options.input;
    this.output = options.output;
    this.#prompt = options.prompt ?? '> ';
    for (const [event, listener] of Object.entries(this.#listeners)) this.input.on(event, listener);
    if (options.signal?.aborted) process.nextTick(() => this.close());
    else options.signal?.addEventListener('abort', () => this.close(), { once: true });
    this.input.resume();
  }

  write(chunk: string | Buffer): void {
    let text = typeof chunk === 'string' ? chunk : this.#decoder.write(chunk);
    if (text === '') return;
    // A chunk may end between the two characters of a line break.
    if (this.#afterReturn && text.startsWith('\n')) text = text.slice(1);
    this.#afterReturn = text.endsWith('\r');
    const lines = text.split(/\r\n|[\n\r\u2028\u2029]/);
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop()!;
    for (const line of lines) {
      const answer = this.#answer;
      this.#answer = undefined;
      if (answer) answer(line);
      else this.emit('line', line);
    }
  }

  getPrompt(): string {
    return this.#prompt;
  }

  setPrompt(prompt: string): void {
    this.#prompt = prompt;
  }

  prompt(): void {
    this.resume();
    this.output?.write(this.#prompt);
  }

  pause(): this {
    if (this.paused) return this;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  }

  resume(): this {
    if (!this.paused || this.closed) return this;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.pause();
    for (const [event, listener] of Object.entries(this.#listeners)) this.input.removeListener(event, listener);
    this.closed = true;
    this.emit('close');
  }

  [Symbol.dispose](): void {
    this.close();
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<string> {
    if (this.#lines) return this.#lines;
    const emitted = events.on(this, 'line', { close: ['close'], highWaterMark: WAITING_LINES });
    return (this.#lines = (async function* () {
      for await (const [line] of emitted) yield line as string;
    })());
  }

  protected ask(query: string, signal: AbortSignal | undefined, answer: Answer, fail?: (error: Error) => void): void {
    if (this.closed) throw codedError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
    if (signal?.aborted) return fail?.(abortError(signal));
    signal?.addEventListener('abort', () => {
      if (this.#answer === answer) this.#answer = undefined;
      fail?.(abortError(signal));
    });
    this.#answer = answer;
    this.resume();
    this.output?.write(query);
  }

  #end(): void {
    const last = this.#unfinished + this.#decoder.end();
    if (last) this.emit('line', last);
    this.close();
  }
}
