import { invalidOptions } from '@hardwall/protocol';
import { z } from 'zod';
import type { StartedCommand } from '../executor.js';
import { parseOptions } from '../options/parse.js';
import type { SpawnedCommand, SpawnOptions } from '../workspace/types.js';
import { ByteQueue } from '../byte-queue.js';
import { signalName, terminalSize } from './schemas.js';
import type { ExecRequest } from './types.js';

const signalArgument = z.object({ signal: signalName });
const sizeArgument = z.object({ size: terminalSize });

/** Buffers unread output and applies no backpressure, because an unread stderr must not block a command. */
class LiveOutput {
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

/** Starts a command, local or remote, and gives it the streams and the `kill` of the public API. */
export async function spawnCommand(
  request: ExecRequest & SpawnOptions,
  start: (request: ExecRequest & SpawnOptions) => Promise<StartedCommand>,
): Promise<SpawnedCommand> {
  if (request.service && (request.check ?? request.limits?.timeoutMs ?? request.limits?.cpuMs) !== undefined)
    throw invalidOptions('a service has no deadline, so it takes no check, limits.timeoutMs or limits.cpuMs.');
  const outputs = { stdout: new LiveOutput(), stderr: new LiveOutput() };
  const killer = new AbortController();
  const { result, write, steer } = await start({
    ...request,
    signal: request.signal ? AbortSignal.any([request.signal, killer.signal]) : killer.signal,
    onOutput(chunk) {
      outputs[chunk.stream].push(chunk.bytes);
      return request.onOutput?.(chunk);
    },
  });
  const settled = Promise.allSettled([result]).then(() => Object.values(outputs).forEach((output) => output.end()));

  const endInput = async (): Promise<void> => void (await Promise.allSettled([write()]));
  async function writeChunk(bytes: Uint8Array): Promise<void> {
    if (!(bytes instanceof Uint8Array)) {
      await endInput();
      throw new TypeError("A command's stdin takes a Uint8Array. Encode text with TextEncoder.");
    }
    if (!(await write(bytes))) throw new Error('The command is no longer reading its stdin.');
  }

  return {
    stdin: new WritableStream({ write: writeChunk, close: endInput, abort: endInput }),
    stdout: outputs.stdout.stream,
    stderr: outputs.stderr.stream,
    result,
    async resize(size) {
      if (!request.tty) throw invalidOptions('this command has no terminal to resize. Spawn it with tty: true.');
      return steer(parseOptions(sizeArgument, { size }).size);
    },
    async kill(signal?: unknown) {
      // Any other argument is ignored, so that this can listen for an event, an exit code or a socket's closing code.
      if (typeof signal === 'string') return steer(parseOptions(signalArgument, { signal }));
      killer.abort();
      return settled;
    },
  };
}
