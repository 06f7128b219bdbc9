import { FrameReader, FrameWriter, MAX_RUNNER_HEADER_BYTES, ProtocolError } from '@hardwall/protocol';
import type { Frame, RunnerEnd, RunnerProcess } from '@hardwall/protocol';

/** Receives the frames of a worker that is in use. */
export interface WorkerListener {
  /** The longest payload that it accepts. */
  payloadBytes: number;
  /** Throws a ProtocolError for a frame that it does not accept. */
  frame(frame: Frame): void;
  /** The runner broke the protocol, and is being killed. */
  violation(error: ProtocolError): void;
  /** The runner's output has closed: it is dead or being killed, and `ended` will say why within `endMs`. */
  outputClosed?(endMs?: number): void;
}

/** The caller's side of one runner. It sends and receives frames, and learns when the runner ends. */
export class Worker {
  readonly process: RunnerProcess;
  /** Resolves to true when the runner says that it is ready, or to false if it ends first. */
  readonly ready: Promise<boolean>;
  /** The runner's last byte has been read. This can be well before `ended`, since a container is slow to remove. */
  readonly outputClosed: Promise<void>;
  readonly ended: Promise<RunnerEnd>;
  /** How many runs or commands it has been sent. */
  runs = 0;
  /** Why it was killed, if it broke the protocol. */
  violation: ProtocolError | undefined;
  readonly #reader = new FrameReader({ headerBytes: MAX_RUNNER_HEADER_BYTES, payloadBytes: 0 });
  readonly #writer: FrameWriter;
  #listener: WorkerListener | undefined;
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
    this.outputClosed = new Promise((resolve) => {
      process.output.once('end', resolve);
      void this.ended.then(() => resolve());
    });
    process.output.on('data', (chunk: Buffer) => this.#read(chunk));
    process.output.once('end', () => {
      this.kill();
      this.#listener?.outputClosed?.(process.endMs);
    });
  }

  get alive(): boolean {
    return this.#alive;
  }

  /** With no listener, any frame is a violation. Unlike `ended.then`, `onEnd` does not keep a finished run in memory. */
  listen(listener: WorkerListener | undefined, onEnd?: (end: RunnerEnd) => void): void {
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

  /** Gives a promise while the runner is behind in its reading, so that a sender can wait instead of buffering. */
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
    if (this.violation) return;
    try {
      for (const frame of this.#reader.read(chunk)) this.#dispatch(frame);
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      this.violation = error;
      this.kill();
      this.#listener?.violation(error);
    }
  }

  #dispatch(frame: Frame): void {
    if (this.#listener) return this.#listener.frame(frame);
    if (!this.#onReady || (frame.header as { type?: unknown } | null)?.type !== 'ready') {
      throw new ProtocolError('it sent a message when nothing was running');
    }
    this.#onReady(true);
    this.#onReady = undefined;
  }
}
