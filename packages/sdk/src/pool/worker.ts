import { FrameReader, FrameWriter, MAX_RUNNER_HEADER_BYTES, ProtocolError } from '@hardwall/protocol';
import type { Frame, RunnerEnd, RunnerProcess } from '@hardwall/protocol';

/** Whoever holds a worker hears its frames. */
export interface Listener {
  /** The longest payload that it takes. */
  payloadBytes: number;
  /** Throws a ProtocolError for one that it does not accept. */
  frame(frame: Frame): void;
  /** The runner broke the protocol, and is being killed. */
  violation(error: ProtocolError): void;
  /** The runner's output has closed: it is dead or being killed, and `ended` will say why. */
  silenced?(): void;
}

/** The host's end of one runner: frames in both directions, and its end. */
export class Worker {
  readonly process: RunnerProcess;
  /** True once the runner says so; false if it ends first. */
  readonly ready: Promise<boolean>;
  /** The runner's last byte has been read. This can be well before `ended`, since a container is slow to remove. */
  readonly silent: Promise<void>;
  readonly ended: Promise<RunnerEnd>;
  /** Messages that began a run. */
  runs = 0;
  /** Why it was killed, if it broke the protocol. */
  fault: ProtocolError | undefined;
  readonly #reader = new FrameReader({ headerBytes: MAX_RUNNER_HEADER_BYTES, payloadBytes: 0 });
  readonly #writer: FrameWriter;
  #listener: Listener | undefined;
  #onReady: ((ready: boolean) => void) | undefined;
  #onEnd: ((end: RunnerEnd) => void) | undefined;
  #drained: Promise<void> | undefined;
  #alive = true;

  constructor(process: RunnerProcess) {
    this.process = process;
    this.#writer = new FrameWriter(process.input);
    this.ready = new Promise((resolve) => (this.#onReady = resolve));
    this.ended = process.ended.then((end) => {
      this.#alive = false;
      this.#onReady?.(false);
      this.#onEnd?.(end);
      return end;
    });
    this.silent = new Promise((resolve) => {
      process.output.once('end', resolve);
      void this.ended.then(() => resolve());
    });
    process.output.on('data', (chunk: Buffer) => this.#read(chunk));
    process.output.once('end', () => {
      this.kill();
      this.#listener?.silenced?.();
    });
  }

  get alive(): boolean {
    return this.#alive;
  }

  /** With no listener, any frame is a violation. `onEnd` is for a short holder, whom `ended.then` would keep alive. */
  listen(listener: Listener | undefined, onEnd?: (end: RunnerEnd) => void): void {
    this.#listener = listener;
    this.#onEnd = onEnd;
    this.#reader.limits.payloadBytes = listener?.payloadBytes ?? 0;
    if (onEnd && !this.#alive) void this.ended.then((end) => this.#onEnd === onEnd && onEnd(end));
  }

  /** Frames sent in one turn of the event loop go in one write, unless `flush` comes first. */
  send(header: object, payload?: readonly Uint8Array[]): void {
    if (this.#alive) this.#writer.send(header, payload);
  }

  sendNow(header: object, payload?: readonly Uint8Array[]): void {
    if (this.#alive) this.#writer.sendNow(header, payload);
  }

  flush(): void {
    this.#writer.flush();
  }

  /** A promise while the runner is behind in its reading, so that what waits for it need not be buffered. */
  backlog(): Promise<void> | undefined {
    const { input } = this.process;
    if (!this.#alive || !input.writableNeedDrain) return undefined;
    return (this.#drained ??= new Promise((resolve) => {
      input.once('drain', () => {
        this.#drained = undefined;
        resolve();
      });
    }));
  }

  kill(): void {
    this.#alive = false;
    this.process.kill();
  }

  #read(chunk: Buffer): void {
    if (this.fault) return;
    try {
      for (const frame of this.#reader.read(chunk)) this.#dispatch(frame);
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      this.fault = error;
      this.kill();
      this.#listener?.violation(error);
    }
  }

  #dispatch(frame: Frame): void {
    if (this.#listener) return this.#listener.frame(frame);
    if (!this.#onReady || (frame.header as { type?: unknown } | null)?.type !== 'ready') {
      throw new ProtocolError('it spoke when nothing was running');
    }
    this.#onReady(true);
    this.#onReady = undefined;
  }
}
