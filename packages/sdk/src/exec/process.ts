import { ProtocolError } from '@hardwall/protocol';
import {
  CHUNK_BYTES,
  type CommandExit,
  type Launch,
  type OutputStream,
  type TerminalSize,
} from '@hardwall/protocol/command';
import { RunClock } from '../lifecycle/clock.js';
import type { CommandContainer, ContainerLost, RequestEvent, RequestHandler } from './container.js';
import { FileRefusal } from './file-requests.js';

export interface ProcessOptions {
  /** The clock that holds its deadline. */
  clock: Pick<RunClock, 'pauseUntilExitCauseIsKnown'>;
  cpuMs: number;
  memoryBytes: number;
  /** How long the runner has to kill it, before the whole container is killed. */
  killMs: number;
  onOutput(stream: OutputStream, bytes: Buffer): void;
  /** Present if it has tools. */
  onCall: ((call: number, line: Buffer) => void) | undefined;
  /** Present if it is an interpreter, which has a channel of its own and a CPU budget for each cell. */
  onChannel?: (event: Extract<RequestEvent, { type: 'channel' | 'overspent' }>, bytes: Buffer) => void;
}

/** One process in a container, together with its descendants. */
export class ContainerProcess implements RequestHandler {
  readonly prompt = false;
  /** Rejects with a ContainerLost, or a FileRefusal of its `cwd`. */
  readonly exited: Promise<CommandExit>;
  readonly #container: CommandContainer;
  readonly #options: ProcessOptions;
  readonly #cwd: string;
  readonly #id: number;
  readonly #exit = Promise.withResolvers<CommandExit>();
  #drained: ((open: boolean) => void) | undefined;
  #killClock: RunClock | undefined;
  #resumeClock: (() => void) | undefined;
  #ended = false;

  constructor(container: CommandContainer, launch: Launch, options: ProcessOptions) {
    this.exited = this.#exit.promise;
    this.#container = container;
    this.#options = options;
    this.#cwd = launch.cwd;
    this.#id = container.open(this);
    const { cpuMs, memoryBytes, onCall, onChannel } = options;
    const pipes = { tools: onCall !== undefined, channel: onChannel !== undefined };
    const request = { type: 'spawn', id: this.#id, cpuMs, memoryBytes, ...pipes } as const;
    container.send(request, Buffer.from(JSON.stringify(launch)));
  }

  /** Gives false if the program has stopped reading. Writes must not overlap. */
  async write(bytes: Uint8Array): Promise<boolean> {
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
      if (this.#ended) return false;
      this.#container.send({ type: 'stdin', id: this.#id }, bytes.subarray(at, at + CHUNK_BYTES));
      if (!(await new Promise<boolean>((resolve) => (this.#drained = resolve)))) return false;
    }
    return true;
  }

  endInput(): void {
    if (!this.#ended) this.#container.send({ type: 'stdin-end', id: this.#id });
  }

  answer(call: number, line: Buffer): void {
    if (!this.#ended) this.#container.send({ type: 'answer', id: this.#id, call }, line);
  }

  /** Signals its process group. */
  signal(signal: string): void {
    if (!this.#ended) this.#container.send({ type: 'signal', id: this.#id, signal });
  }

  resize(size: TerminalSize): void {
    if (!this.#ended) this.#container.send({ type: 'resize', id: this.#id, ...size });
  }

  setBudget(budget: number, cpuMs: number): void {
    if (!this.#ended) this.#container.send({ type: 'budget', id: this.#id, budget, cpuMs });
  }

  kill(): void {
    if (this.#ended || this.#killClock) return;
    const { killMs } = this.#options;
    this.#container.send({ type: 'kill', id: this.#id });
    this.#killClock = new RunClock(killMs, () => this.#container.end(`a command could not be killed in ${killMs} ms`));
    this.#container.unlessPaused(() => this.#killClock!.resume());
  }

  event(event: RequestEvent, payload: Buffer): void {
    const { onOutput, onCall, onChannel } = this.#options;
    if (event.type === 'output' && payload.length > 0) {
      onOutput(event.stream, payload);
    } else if (event.type === 'call' && onCall) {
      onCall(event.call, payload);
    } else if ((event.type === 'channel' || event.type === 'overspent') && onChannel) {
      onChannel(event, payload);
    } else if (event.type === 'drained' && this.#drained) {
      this.#drained(!event.closed);
      this.#drained = undefined;
    } else if (event.type === 'exit') {
      this.#end();
      this.#exit.resolve(event);
    } else if (event.type === 'failed') {
      this.#end();
      this.#exit.reject(new FileRefusal(event.code, this.#cwd));
    } else {
      throw new ProtocolError(`it sent "${event.type}" out of turn`);
    }
  }

  outputClosed(endMs?: number): void {
    this.#resumeClock = this.#options.clock.pauseUntilExitCauseIsKnown(endMs);
  }

  lost(reason: ContainerLost): void {
    this.#end();
    this.#exit.reject(reason);
  }

  #end(): void {
    this.#ended = true;
    this.#killClock?.stop();
    this.#resumeClock?.();
    this.#drained?.(false);
    this.#container.finish(this.#id);
  }
}
