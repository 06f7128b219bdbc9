import { type CommandRunner, type CommandSize, type Frame, ProtocolError, type RunnerEnd } from '@hardwall/protocol';
import { type CommandEvent, type CommandRequest, MAX_TOOL_MESSAGE_BYTES } from '@hardwall/protocol/command';
import { commandEvent } from '@hardwall/protocol/command-events';
import type { Lease } from '../pool/lease.js';
import type { WorkerListener } from '../pool/worker.js';
import { RunClock } from '../lifecycle/clock.js';

/** How long the runner may be silent on a file request. A command's own deadline does not cover those. */
const STALL_MS = 60_000;
/** The tenant's next command may be waiting, so a container that takes longer than this to wipe is replaced. */
const WIPE_MS = 5000;
/** A tenant's container is replaced after this many commands, so that anything it leaks cannot build up. */
const MAX_COMMANDS = 1000;
/** This is also enough for the longest listing of a folder. */
const MAX_PAYLOAD_BYTES = 2 * MAX_TOOL_MESSAGE_BYTES;

export type RequestEvent = Exclude<CommandEvent, { type: 'ready' }>;

/** The container is gone, or is being killed. */
export class ContainerLost extends Error {
  readonly end: RunnerEnd | ProtocolError;

  constructor(end: RunnerEnd | ProtocolError) {
    super(end instanceof ProtocolError ? `its runner broke the protocol (${end.message})` : end.detail);
    this.end = end;
  }
}

/** Receives the events of one request. */
export interface RequestHandler {
  /** Whether the runner should answer promptly, so that a long silence means that it is stuck. */
  prompt: boolean;
  /** Throws a ProtocolError for an event that it does not accept. */
  event(event: RequestEvent, payload: Buffer): void;
  /** The container has died, and `lost` will follow. */
  outputClosed?(endMs?: number): void;
  lost(reason: ContainerLost): void;
}

/** The caller's side of a leased command container. Many requests may be open at once, each under an id. */
export class CommandContainer implements WorkerListener {
  readonly payloadBytes = MAX_PAYLOAD_BYTES;
  readonly lease: Lease;
  readonly runner: CommandRunner;
  onLost: ((reason: ContainerLost) => void) | undefined;
  readonly #handlers = new Map<number, RequestHandler>();
  #lastId = 0;
  #prompts = 0;
  #stall: RunClock | undefined;
  #lost: ContainerLost | undefined;
  #resized: Promise<boolean> | undefined;
  #ranOutOfMemory = false;
  /** While the container is paused, this has what waits for the pause to end. */
  #waiting: (() => void)[] | undefined;

  constructor(lease: Lease) {
    this.lease = lease;
    this.runner = lease.worker.process as CommandRunner;
    lease.worker.listen(this, (end) => this.#lose(end));
  }

  /** Gives the request's id. Throws if the container is lost. */
  open(handler: RequestHandler): number {
    if (this.#lost) throw this.#lost;
    this.#handlers.set(++this.#lastId, handler);
    if (handler.prompt && this.#prompts++ === 0) this.#restartStallClock();
    return this.#lastId;
  }

  finish(id: number): void {
    if (this.#handlers.get(id)?.prompt && --this.#prompts === 0) this.#stall?.stop();
    this.#handlers.delete(id);
  }

  send(request: CommandRequest, payload?: Uint8Array): void {
    const send = (): void => this.lease.worker.send(request, payload && [payload]);
    if (request.type.startsWith('pack')) send();
    else this.unlessPaused(send);
  }

  /** Calls `act` now, or when the pause is over. */
  unlessPaused(act: () => void): void {
    if (this.#waiting) this.#waiting.push(act);
    else act();
  }

  /** Holds back every request but those of an archive, until the function that it gives is called. Pauses take turns. */
  pause(): Promise<() => void> {
    return new Promise((resolve) =>
      this.unlessPaused(() => {
        const waiting: (() => void)[] = (this.#waiting = []);
        resolve(() => {
          this.#waiting = undefined;
          for (const act of waiting) this.unlessPaused(act);
        });
      }),
    );
  }

  /** Asks about the container as a whole. Gives the answer's payload, or nothing if the runner refuses or is lost. */
  ask(type: 'wipe' | 'load'): Promise<Buffer | undefined> {
    return new Promise((resolve) => {
      if (this.#lost) return resolve(undefined);
      const id = this.open({
        prompt: true,
        lost: () => resolve(undefined),
        event: (event, payload) => {
          if (event.type !== 'done' && event.type !== 'failed')
            throw new ProtocolError(`it answered "${type}" with "${event.type}"`);
          this.finish(id);
          resolve(event.type === 'done' ? payload : undefined);
        },
      });
      this.send({ type, id });
    });
  }

  /** Gives false if the container already holds more memory than the new size allows. */
  resize(size: CommandSize): Promise<boolean> {
    return (this.#resized = this.runner.resize(size));
  }

  /**
   * Returns the container to the pool, which leases it again once it has been wiped and has its first `size` back.
   * Nobody has to wait for that. A container that cannot be shown to be clean is killed.
   */
  recycle(size: CommandSize): void {
    // The engine remembers a kill for memory, and would give it as the cause if a later command lost the container.
    const reusable = this.runner.tamperProof && !this.#ranOutOfMemory && ++this.lease.worker.runs < MAX_COMMANDS;
    if (this.#lost || !reusable) return this.end('the command has ended');
    this.lease.releaseWhenClean(this.#restore(size));
  }

  /** Kills the container. It keeps its place in the pool until it is gone, but nobody has to wait for that. */
  end(why: string): void {
    this.#lose({ cause: 'killed', detail: why });
  }

  frame({ header, payload }: Frame): void {
    if (this.#lost) return;
    const { data: event } = commandEvent.safeParse(header);
    if (!event || event.type === 'ready') throw new ProtocolError('it sent a message that is not in the protocol');
    const handler = this.#handlers.get(event.id);
    if (!handler) throw new ProtocolError('it answered a request that was not open');
    if (handler.prompt) this.#restartStallClock();
    if (event.type === 'exit' && event.exceededLimit?.endsWith('memory')) this.#ranOutOfMemory = true;
    handler.event(event, payload);
  }

  outputClosed(endMs?: number): void {
    for (const handler of this.#handlers.values()) handler.outputClosed?.(endMs);
  }

  violation(error: ProtocolError): void {
    this.#lose(error);
  }

  async #restore(size: CommandSize): Promise<boolean> {
    const clock = new RunClock(WIPE_MS, () => this.end(`it was not wiped in ${WIPE_MS} ms`));
    clock.resume();
    // A cancelled command may have left its own resize in progress, and that one must not take effect last.
    const resized = this.#resized?.then((done) => done && this.runner.resize(size)).catch(() => false);
    // Guard (wipe): the runner removes all that the command left, and confirms that it is gone.
    const wiped = await this.ask('wipe');
    clock.stop();
    if (!wiped || (await resized) === false || this.#lost || this.#handlers.size > 0) return false;
    this.lease.worker.listen(undefined);
    return true;
  }

  #restartStallClock(): void {
    this.#stall?.stop();
    this.#stall = new RunClock(STALL_MS, () => this.end(`its runner did not answer for ${STALL_MS} ms`));
    this.#stall.resume();
  }

  #lose(end: RunnerEnd | ProtocolError): void {
    if (this.#lost) return;
    const lost = (this.#lost = new ContainerLost(end));
    this.#stall?.stop();
    this.lease.release(false);
    for (const handler of this.#handlers.values()) handler.lost(lost);
    this.#handlers.clear();
    this.onLost?.(lost);
  }
}
