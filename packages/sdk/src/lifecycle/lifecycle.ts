import { randomUUID } from 'node:crypto';
import { codecErrorKind, decodeInSlices, HardwallError, messageOf, payloadLimitExceeded } from '@hardwall/protocol';
import type { CallRecord, Encoded, LogEntry } from '@hardwall/protocol';
import type { ApprovalPause } from '../calls/approval.js';
import { decodeWithPauses } from '../calls/decoding.js';
import { Dispatcher, type Grants } from '../calls/dispatcher.js';
import type { RunOptions } from '../options/types.js';
import { queuedTooLong } from '../pool/queue-time.js';
import { traced, type TraceParent } from '../tracing.js';
import { applyCheck } from './check.js';
import { RunControl } from './control.js';
import { emitter, reportEnd, type Emit, type StartFields } from './events.js';
import { brokeProtocol, type Failure } from './failures.js';
import { notify } from './notify.js';
import type { Outcome, Usage } from './result.js';
import type { Scope } from './scope.js';

/** What the lifecycle reads of a run's or a command's settings. */
export interface LifecycleSettings extends Grants {
  options: Grants['options'] & Pick<RunOptions, 'signal' | 'check' | 'onLog' | 'onEvent' | 'toJSON'>;
  /** What the `start` event says of the work. */
  described?: StartFields | undefined;
  limits: Grants['limits'] & { timeoutMs: number; queueMs?: number | undefined };
}

/** Gives the local function that stands for a function retained in an isolate. */
export type Revive = (handle: number) => unknown;

type Completed = (Outcome | Failure) & { calls: CallRecord[]; usage: Usage; runId: string };

/**
 * The steps that every run, command and remote call goes through: admission, the clock, cancellation, tool calls, the
 * check and the result. Each kind of work supplies only what it sends to a runner and how it reads the answer.
 */
export class Lifecycle {
  readonly runId: string;
  readonly control: RunControl;
  readonly dispatcher: Dispatcher;
  readonly usage: Usage = { wallMs: 0, queueMs: 0 };
  logs: LogEntry[] = [];
  /** Set once the program may have begun. From then on, a rejection carries the logs and the calls so far. */
  started = false;
  /** The work's own worker, which gives up its place in the pool during a wait for approval. */
  lease: { park(): void; unpark(): void } | undefined;
  span: TraceParent | undefined;
  readonly #scope: Scope;
  readonly #options: LifecycleSettings['options'];
  readonly #described: StartFields | undefined;
  readonly #emit: Emit | undefined;
  readonly #maxQueueMs: number | undefined;
  #paused = false;

  /** A client passes its own `pause`, since the clock and the worker to be paused are in the daemon. */
  constructor(scope: Scope, settings: LifecycleSettings, pause?: ApprovalPause) {
    this.#scope = scope;
    this.#options = settings.options;
    const { journal, onEvent } = settings.options;
    this.runId = journal?.runId ?? randomUUID();
    this.#described = settings.described;
    this.#maxQueueMs = settings.limits.queueMs;
    this.#emit = emitter(onEvent, this.runId);
    this.control = new RunControl(settings.limits.timeoutMs, settings.options.signal);
    this.dispatcher = new Dispatcher(settings, this.control, pause ?? this.#pause, this.#emit);
    journal?.open(this.control);
    settings.options.relay?.open(this.#pause);
  }

  /** Whether the results of tools cross as what their `toJSON` gives. */
  get toJSON(): boolean | undefined {
    return this.#options.toJSON;
  }

  /**
   * Performs `work` and the caller's check, and builds the result from their outcome or from whatever cut them short.
   * `details` gives the result's fields that are particular to this kind of work.
   */
  complete<Details extends object>(
    spanName: string | undefined,
    work: () => Promise<Outcome | Failure>,
    details: () => Details,
  ): Promise<Completed & Details> {
    const attributes = { 'hardwall.identity': this.#scope.identity };
    const perform = async (span?: TraceParent): Promise<Completed & Details> => {
      this.span = span;
      this.dispatcher.trace = span && { parent: span, attributes };
      const outcome = await this.#outcomeOf(work);
      const usage = { ...this.usage, wallMs: this.control.clock.elapsedMs };
      return { ...outcome, ...details(), calls: this.dispatcher.records, usage, runId: this.runId };
    };
    // A durable run's start and end are reported once the store has them.
    const emit = this.#options.journal ? undefined : this.#emit;
    emit?.({ type: 'start', ...this.#described });
    const result = spanName ? traced(spanName, { attributes, describe: (given) => given }, perform) : perform();
    return emit ? reportEnd(emit, result) : result;
  }

  /** Counts a wait as queueing time, and interrupts the work at `queueMs`. The wait must end on an interruption. */
  async queued<T>(wait: Promise<T>): Promise<T> {
    const since = performance.now();
    const max = this.#maxQueueMs;
    const timer =
      max && setTimeout(() => this.control.interrupt(queuedTooLong(max)), Math.max(0, max - this.usage.queueMs));
    try {
      return await wait;
    } finally {
      clearTimeout(timer);
      this.usage.queueMs += performance.now() - since;
    }
  }

  log(entry: LogEntry): void {
    if (this.#options.journal?.log(entry) === false) return;
    this.logs.push(entry);
    notify('onLog', this.#options.onLog, { ...entry });
  }

  /** Decodes the value that a program gave, which may be too large or malformed. */
  async decode(read: () => Encoded, maxBytes: number, revive?: Revive): Promise<Outcome> {
    try {
      const decoding = decodeInSlices(read(), { maxBytes, subject: 'The result', revive });
      const { value } = await decodeWithPauses(decoding, () => this.control.enforceDeadline());
      return { status: 'ok', value };
    } catch (error) {
      if (error === this.control.cause) throw error;
      const { message } = error as Error;
      return codecErrorKind(error) === 'too-large' ? payloadLimitExceeded(message) : brokeProtocol(message);
    }
  }

  async #outcomeOf(work: () => Promise<Outcome | Failure>): Promise<Outcome | Failure> {
    const { control, dispatcher } = this;
    const { check } = this.#options;
    try {
      this.#scope.requireOpen();
      this.#scope.active.add(control);
      const outcome = await work();
      dispatcher.close();
      if (outcome.status === 'error') dispatcher.toolCauses?.restore(outcome.error);
      if (outcome.status !== 'ok' || !check) return outcome;
      const checked = await control.race((signal) => applyCheck(check, outcome.value, signal));
      control.enforceDeadline();
      return checked;
    } catch (thrown) {
      const cause = thrown instanceof HardwallError ? thrown : (control.cause ?? thrown);
      if (cause instanceof HardwallError) throw this.#rejection(cause);
      if (cause === control.cause) return cause as Failure;
      throw cause;
    } finally {
      dispatcher.close();
      control.dispose();
      this.#scope.active.delete(control);
    }
  }

  /** Once a program has started, an error tells what it did, and is retryable only if it had no side effects. */
  #rejection(error: HardwallError): HardwallError {
    const { records: calls, hasSideEffects } = this.dispatcher;
    this.dispatcher.close(error);
    if (!this.started && !error.logs) return error;
    const report = { logs: (!this.#options.journal && error.logs) || this.logs, calls, cause: error.cause };
    return new HardwallError(error.code, messageOf(error), {
      ...report,
      retryable: error.retryable && !hasSideEffects,
    });
  }

  readonly #pause: ApprovalPause<string | undefined> = {
    begin: () => {
      const refusal = this.#paused ? undefined : this.#scope.approvals?.refusal();
      if (!refusal) this.#setPaused(true);
      return refusal;
    },
    end: () => this.#setPaused(false),
  };

  #setPaused(paused: boolean): void {
    if (paused === this.#paused) return;
    this.#paused = paused;
    this.#scope.approvals?.change(paused ? 1 : -1);
    this.control.clock[paused ? 'pause' : 'resume']();
    this.lease?.[paused ? 'park' : 'unpark']();
  }
}
