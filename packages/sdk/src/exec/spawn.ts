import type { OutputStream } from '@hardwall/protocol/command';
import { ByteQueue } from './capture.js';
import type { Attachment, StartedCommand } from './command.js';
import { tooMuchData } from './ending.js';
import type { Job } from './job.js';
import type { RemoteProcess } from './process.js';
import { cancelled } from '../run/failures.js';
import type { SpawnedCommand } from '../workspace/types.js';

/** Holds what is unread in one buffer, and never pushes back: an unread stderr must not stop a command. */
export class LiveOutput {
  readonly stream: ReadableStream<Uint8Array>;
  readonly #unread = new ByteQueue();
  #wake: (() => void) | undefined;
  #ended = false;
  #cancelled = false;

  constructor() {
    const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
      if (this.#unread.length === 0 && !this.#ended) await new Promise<void>((resolve) => (this.#wake = resolve));
      if (this.#cancelled) return;
      if (this.#unread.length > 0) controller.enqueue(this.#unread.take());
      else controller.close();
    };
    this.stream = new ReadableStream({ pull, cancel: () => void (this.#cancelled = true) }, { highWaterMark: 0 });
  }

  push(bytes: Uint8Array): void {
    if (!this.#cancelled) this.#unread.push(bytes);
    this.#wake?.();
  }

  end(): void {
    this.#ended = true;
    this.#wake?.();
  }
}

export function spawnCommand(job: Job, start: (attachment: Attachment) => StartedCommand): SpawnedCommand {
  const outputs: Record<OutputStream, LiveOutput> = { stdout: new LiveOutput(), stderr: new LiveOutput() };
  const { promise: running, resolve: started } = Promise.withResolvers<RemoteProcess | undefined>();
  const { command, result } = start({ started, output: (stream, bytes) => outputs[stream].push(bytes) });
  const settled = Promise.allSettled([result]).then(() => {
    started(undefined);
    outputs.stdout.end();
    outputs.stderr.end();
  });

  let bytesIn = job.bytes;
  const end = async (): Promise<void> => (await running)?.endInput();
  const write = async (bytes: Uint8Array): Promise<void> => {
    const process = await running;
    if (!(bytes instanceof Uint8Array)) {
      process?.endInput();
      throw new TypeError("A command's stdin takes a Uint8Array. Encode text with TextEncoder.");
    }
    bytesIn += bytes.length;
    if (bytesIn > job.limits.run.transferBytes) command.control.interrupt(tooMuchData('into', job.limits.run));
    if (command.control.cause || !(await process?.write(bytes)))
      throw new Error('The command is no longer reading its stdin.');
  };

  return {
    stdin: new WritableStream({ write, close: end, abort: end }),
    stdout: outputs.stdout.stream,
    stderr: outputs.stderr.stream,
    result,
    kill() {
      command.control.interrupt(cancelled(undefined));
      return settled;
    },
  };
}
