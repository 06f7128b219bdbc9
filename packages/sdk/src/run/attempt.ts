import { BYTES_PER_CHARACTER, LogBudget, MAX_CALLS_IN_FLIGHT, PAYLOADS_IN_FLIGHT } from '@hardwall/protocol';
import { outOfMemory, packValue, ProtocolError, residentLimitBytes, runnerMessage } from '@hardwall/protocol';
import { unpackValue, VALUE_PREFIX_BYTES } from '@hardwall/protocol';
import type {
  Frame,
  Limits,
  PackageMessage,
  ParkMessage,
  ReplyMessage,
  ResultMessage,
  RunnerEnd,
  RunnerMessage,
} from '@hardwall/protocol';
import { CallCarrier } from '../calls/carrier.js';
import type { Recording } from '../calls/journal.js';
import { brokeProtocol } from '../lifecycle/failures.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { PackageSource } from '../npm/source.js';
import type { Worker, WorkerListener } from '../pool/worker.js';
import type { RunRequest } from './job.js';

const MEMORY_POLL_MS = 25;
/** How long we wait for a killed runner's last logs. */
const LAST_LOGS_MS = 250;

export type AttemptEnd =
  | { kind: 'answered'; result: ResultMessage; payload: Buffer; outputs: Buffer | undefined }
  | { kind: 'died'; end: RunnerEnd; started: boolean }
  /** The lifecycle's control has the cause, and the worker has been killed. */
  | { kind: 'interrupted' };

/** One attempt at a run on one worker. It sends the request, and validates the runner's frames until the attempt ends. */
export class Attempt implements WorkerListener {
  readonly payloadBytes: number;
  /** The runner enforces `logBytes` too, but it is not trusted to. */
  readonly logBudget: LogBudget;
  readonly #worker: Worker;
  readonly #lifecycle: Lifecycle;
  readonly #limits: Limits;
  readonly #packages: PackageSource | undefined;
  readonly #recording: Recording | undefined;
  readonly #id: number;
  readonly #ended = Promise.withResolvers<AttemptEnd>();
  #calls: CallCarrier | undefined;
  #cancelsAllowed = 0;
  #importing = false;
  #outputs: Buffer | undefined;
  #timer: NodeJS.Timeout | undefined;
  #resumeClock: (() => void) | undefined;
  #started = false;
  #finished = false;

  constructor(worker: Worker, lifecycle: Lifecycle, limits: Limits, packages?: PackageSource, recording?: Recording) {
    this.#recording = recording;
    this.payloadBytes = Math.max(limits.payloadBytes + VALUE_PREFIX_BYTES, limits.logBytes);
    this.logBudget = new LogBudget(limits.logBytes);
    this.#worker = worker;
    this.#lifecycle = lifecycle;
    this.#limits = limits;
    this.#packages = packages;
    this.#id = ++worker.runs;
  }

  start({ message, payload }: RunRequest): Promise<AttemptEnd> {
    const { control } = this.#lifecycle;
    const worker = this.#worker;
    const limits = this.#limits;
    // The request goes first, so that the runner works while we get ready for its answer.
    worker.sendNow({ ...message, run: this.#id }, payload);
    control.clock.resume();
    control.listen(this.#onInterruption);
    worker.listen(this, (end) =>
      this.#finish(control.cause ? { kind: 'interrupted' } : { kind: 'died', end, started: this.#started }),
    );

    const { residentBytes } = worker.process;
    if (residentBytes) {
      this.#timer = setInterval(() => {
        // Guard (host-memory-watch): V8's heap limit does not count native memory, such as that of Intl objects.
        if ((residentBytes() ?? 0) > residentLimitBytes(limits)) control.interrupt(outOfMemory(limits.memoryMb));
      }, MEMORY_POLL_MS);
    }
    return this.#ended.promise;
  }

  frame({ header, payload }: Frame): void {
    const { data: message } = runnerMessage.safeParse(header);
    if (!message) throw new ProtocolError('it sent a message that is not in the protocol');
    const inOrder = message.type !== 'ready' && this.#started === (message.type !== 'started');
    if (!inOrder || ('run' in message && message.run !== this.#id)) {
      throw new ProtocolError(`it sent "${message.type}" out of turn`);
    }
    if (!this.#recording && (message.type === 'step' || (message.type === 'result' && message.paused))) {
      throw new ProtocolError('it took the run for a durable one');
    }

    if (message.type === 'started') this.#started = true;
    else if (message.type === 'log') this.#log(message, payload);
    else if (this.#lifecycle.control.cause) return;
    else if (message.type === 'result')
      this.#finish({ kind: 'answered', result: message, payload, outputs: this.#outputs });
    else if (message.type === 'step') this.#recording!.step(message.step);
    else if (message.type === 'outputs') this.#keepOutputs(payload);
    else if (message.type === 'import') this.#import(message);
    else if (message.type === 'call') this.#call(message, payload);
    else if (this.#cancelsAllowed-- > 0) this.#calls!.cancel(message.call);
    else throw new ProtocolError('it cancelled a call that it had not made');
  }

  violation(error: ProtocolError): void {
    this.#lifecycle.control.interrupt(brokeProtocol(error.message));
  }

  outputClosed(endMs?: number): void {
    this.#resumeClock = this.#lifecycle.control.clock.pauseUntilExitCauseIsKnown(endMs);
  }

  #log({ level, cut }: Extract<RunnerMessage, { type: 'log' }>, payload: Buffer): void {
    if (this.logBudget.cut) throw new ProtocolError('it went on logging past the limit');
    const text = this.logBudget.take(payload, cut);
    if (text !== undefined) this.#lifecycle.log({ level, text });
  }

  #call({ call, service, name }: Extract<RunnerMessage, { type: 'call' }>, payload: Buffer): void {
    const worker = this.#worker;
    const { payloadBytes } = this.#limits;
    this.#cancelsAllowed++;
    this.#calls ??= new CallCarrier(this.#lifecycle, {
      payloadBytes,
      maxCalls: MAX_CALLS_IN_FLIGHT,
      // The guest counts this limit in characters, each of which may take several bytes.
      maxBytes: PAYLOADS_IN_FLIGHT * BYTES_PER_CHARACTER * payloadBytes,
      backlog: () => worker.backlog(),
      reply: (id, reply) => {
        const ok = 'value' in reply;
        if (!ok && reply.failure.parked) return worker.send({ type: 'park', call: id } satisfies ParkMessage);
        const value = packValue(ok ? reply.value : { text: JSON.stringify(reply.failure) });
        // With no other reply to come, nothing is gained by waiting to share a write.
        worker[this.#calls!.busy ? 'send' : 'sendNow']({ type: 'reply', call: id, ok } satisfies ReplyMessage, value);
      },
    });
    this.#calls.receive(call, service, name, unpackValue(payload), payloadBytes);
  }

  #keepOutputs(payload: Buffer): void {
    if (this.#outputs) throw new ProtocolError('it sent its outputs twice');
    this.#outputs = payload;
  }

  #import({ bundleId, key }: Extract<RunnerMessage, { type: 'import' }>): void {
    const packages = this.#packages;
    if (!packages || this.#importing) throw new ProtocolError('it asked for a package out of turn');
    this.#importing = true;
    void (async (): Promise<void> => {
      const files = await packages.loadPackageFile(bundleId, key);
      // Waiting keeps a runner that does not read from making us buffer one large file after another.
      await this.#worker.backlog();
      this.#importing = false;
      if (!this.#finished)
        this.#worker.sendNow({ type: 'package' } satisfies PackageMessage, [Buffer.from(JSON.stringify(files))]);
    })();
  }

  readonly #onInterruption = (): void => {
    this.#worker.kill();
    clearInterval(this.#timer);
    const finish = (): void => this.#finish({ kind: 'interrupted' });
    this.#timer = setTimeout(finish, LAST_LOGS_MS);
    void this.#worker.outputClosed.then(finish);
  };

  #finish(end: AttemptEnd): void {
    if (this.#finished) return;
    this.#finished = true;
    clearTimeout(this.#timer);
    this.#resumeClock?.();
    this.#worker.listen(undefined);
    this.#lifecycle.control.unlisten(this.#onInterruption);
    const calls = this.#calls;
    if (calls?.busy && end.kind === 'answered') return void calls.finish().then(() => this.#ended.resolve(end));
    calls?.abandon();
    this.#ended.resolve(end);
  }
}
