import { codecFault, decodeInSlices, HardwallError, overPayload, unpackValue } from '@hardwall/protocol';
import type { ResultMessage, RunnerEnd } from '@hardwall/protocol';
import { CallBroker } from '../calls/broker.js';
import { paced } from '../calls/intake.js';
import type { Core } from '../core.js';
import type { Lease } from '../pool/pool.js';
import { traced } from '../tracing.js';
import { applyCheck } from './check.js';
import { abortReason, RunControl } from './control.js';
import { exchange, type Opening } from './exchange.js';
import { brokeProtocol, failureOfEnd, sourceTooLarge, timedOut, withReport } from './failures.js';
import type { Job } from './job.js';
import { Logs } from './logs.js';
import type { Failed, Outcome, Placement, RunResult, Usage } from './result.js';
import { placeByHook, placeByOptions } from './route.js';

export type Revive = (handle: number) => unknown;

/** How one try on one worker went. */
export type Attempt =
  | { outcome: Outcome<unknown>; state: ResultMessage['state']; residentBytes: number }
  | { crash: RunnerEnd; started: boolean };

/** One call to `run`, to a context or to a handle: its clock, logs and calls, across however many workers it takes. */
export class Run {
  readonly job: Job;
  readonly control: RunControl;
  placement: Placement;
  readonly #core: Core;
  readonly #broker: CallBroker;
  readonly #usage: Usage = { wallMs: 0, queueMs: 0 };
  #logs: Logs;
  #lease: Lease | undefined;
  #started = false;

  constructor(core: Core, job: Job) {
    const { options, limits, table } = job;
    this.job = job;
    this.#core = core;
    this.placement = placeByOptions(job, core.options);
    this.control = new RunControl(limits.timeoutMs, options.signal);
    this.#logs = new Logs(limits.logBytes, options.onLog);
    const { clock } = this.control;
    this.#broker = new CallBroker(
      { table, limits, approve: options.approve, fetch: options.fetch },
      {
        room: core.approvals,
        begin: () => (clock.pause(), this.#lease?.park()),
        end: () => (clock.resume(), this.#lease?.unpark()),
      },
    );
    this.control.listen(() => this.#closeCalls());
  }

  /** Whether a tool call or a fetch has left the guest. */
  get left(): boolean {
    return this.#broker.left;
  }

  /** Gives the result of `work`, or of whatever cuts it short. */
  result(work: () => Promise<Outcome<unknown>>): Promise<RunResult> {
    const attributes = { 'hardwall.identity': this.#core.share?.identity };
    return traced('hardwall.run', { attributes, describe: (result: RunResult) => result }, (parent) => {
      this.#broker.trace = parent && { parent, attributes };
      return this.#result(work);
    });
  }

  async #result(work: () => Promise<Outcome<unknown>>): Promise<RunResult> {
    const { control } = this;
    let outcome: Outcome<unknown>;
    try {
      this.#core.track(control);
      const bytes = Buffer.byteLength(this.job.code);
      const { sourceBytes } = this.job.limits;
      if (bytes > sourceBytes) control.interrupt(sourceTooLarge(bytes, sourceBytes));
      control.throwIfInterrupted();
      outcome = await work();
      if (outcome.status === 'ok') outcome = await applyCheck(this.job.options.check, outcome.value, control);
    } catch (thrown) {
      const cause = control.cause ?? thrown;
      if (cause instanceof HardwallError && this.#started) {
        throw withReport(cause, { logs: this.#logs.entries, calls: this.#closeCalls() }, this.left);
      }
      if (cause instanceof HardwallError || cause !== control.cause) throw cause;
      outcome = cause as Failed;
    } finally {
      control.dispose();
      this.#core.untrack(control);
    }
    const usage = { ...this.#usage, wallMs: control.clock.elapsedMs };
    const { entries: logs, truncated: logsTruncated } = this.#logs;
    return { ...outcome, ...this.placement, logs, logsTruncated, calls: this.#closeCalls(), usage };
  }

  /** Asks the sandbox's `route` hook, unless the options have already decided. */
  async route(): Promise<void> {
    const { route } = this.#core.options;
    if (route && this.placement.tier === 'isolate')
      this.placement = await this.control.race(() => placeByHook(this.job, route));
  }

  /** Counts the wait as queueing. */
  async queued<T>(wait: Promise<T>): Promise<T> {
    const since = performance.now();
    try {
      return await wait;
    } finally {
      this.#usage.queueMs += performance.now() - since;
    }
  }

  async acquire(): Promise<Lease> {
    const core = this.#core;
    const { tier } = this.placement;
    const { limits, options, bytes } = this.job;
    const kind = core.tiers.kind(tier, limits);
    const tenant = tier === 'container' ? options.tenant : undefined;
    this.control.throwIfInterrupted();
    return (
      core.take(tier, kind, tenant) ??
      this.queued(core.acquire(tier, kind, { tenant, bytes, signal: this.control.signal }))
    );
  }

  /** Throws the control's cause if it was interrupted. The clock runs on after an answer, for the check. */
  async attempt(lease: Lease, opening: Opening, revive?: Revive): Promise<Attempt> {
    const { control, job } = this;
    control.throwIfInterrupted();
    // A second attempt writes its logs again.
    if (this.#started) this.#logs = new Logs(job.limits.logBytes, job.options.onLog);
    this.#started = true;
    this.#lease = lease;
    const closing = await exchange(lease.worker, opening, {
      control,
      broker: this.#broker,
      logs: this.#logs,
      limits: job.limits,
    });
    this.#lease = undefined;
    if (closing.kind === 'interrupted') throw control.cause;

    if (closing.kind === 'died') {
      control.clock.pause();
      const outcome = failureOfEnd(closing.end, job.limits);
      return outcome ? { outcome, state: 'spent', residentBytes: 0 } : { crash: closing.end, started: closing.started };
    }

    this.#closeCalls();
    const { failure, cpuMs, memoryBytes, state, residentBytes } = closing.result;
    Object.assign(this.#usage, { cpuMs }, memoryBytes === undefined ? {} : { memoryBytes });
    const outcome = failure ? this.#named(failure) : await this.#decode(closing.payload, revive);
    return { outcome, state: outcome.status === 'policy-violation' ? 'spent' : state, residentBytes };
  }

  /** A spin reaches both default deadlines at once, and the caller set only the wall's. */
  #named(failure: Failed): Failed {
    const { timeoutMs, cpuMs } = this.job.limits;
    const bothReached = failure.error.limit === 'cpuMs' && cpuMs >= timeoutMs && this.control.clock.expired;
    return bothReached ? timedOut(timeoutMs) : failure;
  }

  async #decode(payload: Buffer, revive: Revive | undefined): Promise<Outcome<unknown>> {
    const requireWanted = (): void => this.control.enforceDeadline();
    try {
      const options = { maxBytes: this.job.limits.payloadBytes, subject: 'The result', revive };
      const { value } = await paced(decodeInSlices(unpackValue(payload), options), requireWanted);
      return { status: 'ok', value };
    } catch (error) {
      if (error === this.control.cause) throw error;
      const { message } = error as Error;
      return codecFault(error) === 'too-large' ? overPayload(message) : brokeProtocol(message);
    }
  }

  #closeCalls(): RunResult['calls'] {
    return this.#broker.close(() => abortReason(this.control.cause));
  }
}
