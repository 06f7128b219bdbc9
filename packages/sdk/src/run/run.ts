import { outOfMemory, unpackValue } from '@hardwall/protocol';
import type { HardwallError, LogBudget, ResultMessage, RunnerEnd } from '@hardwall/protocol';
import { EncodedValue } from '../calls/encoding.js';
import * as failures from '../lifecycle/failures.js';
import { Lifecycle, type Revive } from '../lifecycle/lifecycle.js';
import type { Failed, Outcome, OutputFiles, Placement, RunResult } from '../lifecycle/result.js';
import { defined } from '../options/parse.js';
import { openPackages } from '../npm/source.js';
import type { Lease } from '../pool/lease.js';
import type { SandboxState } from '../state.js';
import { runnerKind } from '../tiers/kinds.js';
import { Attempt } from './attempt.js';
import { checkOutputs } from './files.js';
import type { Job, RunRequest } from './job.js';
import { placeByHook, placeByOptions } from './route.js';

export type AttemptResult =
  { outcome: Outcome; state: ResultMessage['state']; residentBytes: number } | { crash: RunnerEnd; started: boolean };

/** Only a durable run can end like this, and the caller gets it with the calls that are pending. */
const PAUSED = { status: 'paused' } as unknown as Outcome;

/** One JavaScript program, or one call to a retained function. It chooses the tier and reads the runner's answer. */
export class Run {
  readonly job: Job;
  readonly lifecycle: Lifecycle;
  placement: Placement;
  readonly #state: SandboxState;
  #logBudget: LogBudget | undefined;
  #files: OutputFiles['files'] = {};

  constructor(state: SandboxState, job: Job) {
    this.job = job;
    this.#state = state;
    this.placement = placeByOptions(job, state.options);
    this.lifecycle = new Lifecycle(state.scope, { ...job, described: { code: job.code } });
  }

  /** Takes `work` through the lifecycle. */
  result(work: () => Promise<Outcome>): Promise<RunResult> {
    const { lifecycle, job } = this;
    const admitted = (): Promise<Outcome> => {
      const bytes = Buffer.byteLength(job.code);
      if (bytes > job.limits.sourceBytes)
        lifecycle.control.interrupt(failures.sourceTooLarge(bytes, job.limits.sourceBytes));
      lifecycle.control.throwIfInterrupted();
      return work();
    };
    const details = (): object => ({
      ...this.placement,
      logs: lifecycle.logs,
      logsTruncated: this.#logBudget?.cut ?? false,
      ...((job.options.files || job.options.outputs) && { files: this.#files }),
    });
    return lifecycle.complete('hardwall.run', admitted, details) as Promise<RunResult>;
  }

  /** Bundles the run's packages, and asks the sandbox's `route` hook unless the run already needs a container. */
  async prepare(): Promise<void> {
    const { route } = this.#state.options;
    const { packages } = this.job.options;
    if (packages?.length)
      this.job.packages = await this.lifecycle.queued(this.lifecycle.control.race(() => openPackages(packages)));
    if (route && this.placement.tier === 'isolate')
      this.placement = await this.lifecycle.control.race(() => placeByHook(this.job, route));
  }

  async acquire(): Promise<Lease> {
    const { workers } = this.#state;
    const { control } = this.lifecycle;
    const { tier } = this.placement;
    const { limits, options, bytes } = this.job;
    const kind = runnerKind(workers.pools, tier, limits);
    const tenant = tier === 'container' ? options.tenant : undefined;
    control.throwIfInterrupted();
    // Trying `take` first spares a run that finds an idle worker the cost of making an AbortSignal.
    return (
      workers.take(tier, kind, tenant) ??
      this.lifecycle.queued(workers.acquire(tier, kind, { tenant, bytes, signal: control.signal }))
    );
  }

  /** Throws the control's cause if the run is interrupted. After an answer the clock keeps running, for the check. */
  async attempt(lease: Lease, request: RunRequest, revive?: Revive): Promise<AttemptResult> {
    const { lifecycle } = this;
    const { limits } = this.job;
    lifecycle.control.throwIfInterrupted();
    const { relay, recording, journal } = this.job.options;
    const attempt = new Attempt(lease.worker, lifecycle, limits, relay ?? this.job.packages, recording);
    journal?.placed(this.placement);
    this.#logBudget = attempt.logBudget;
    // A retry writes its logs again from the start.
    Object.assign(lifecycle, { started: true, logs: [], lease });
    const end = await attempt.start(request);
    lifecycle.lease = undefined;
    if (end.kind === 'interrupted') throw lifecycle.control.cause;

    if (end.kind === 'died') {
      lifecycle.control.clock.pause();
      const { cause } = end.end;
      if (cause === 'killed' || cause === 'crashed') return { crash: end.end, started: end.started };
      const outcome = cause === 'out-of-memory' ? outOfMemory(limits.memoryMb) : failures.runnerMadeForbiddenCall();
      return { outcome, state: 'spent', residentBytes: 0 };
    }

    lifecycle.dispatcher.close();
    const { failure, cpuMs, memoryBytes, state, residentBytes } = end.result;
    Object.assign(lifecycle.usage, defined({ cpuMs, memoryBytes }));
    if (end.result.paused) return { outcome: PAUSED, state, residentBytes };
    const own = failure ? this.#preferWallTimeout(failure) : await this.#readValue(end.payload, revive);
    const unread = end.outputs && (await this.#readOutputs(end.outputs));
    const outcome = unread && (own.status === 'ok' || unread.status === 'policy-violation') ? unread : own;
    return { outcome, state: outcome.status === 'policy-violation' ? 'spent' : state, residentBytes };
  }

  /** The error for a crash after which the run is not retried. */
  crashed({ detail }: RunnerEnd): HardwallError {
    if (this.job.options.recording) return failures.workerCrashed(detail, 'The run is durable, so it can be resumed.');
    const advice = this.lifecycle.dispatcher.hasSideEffects
      ? 'It had already called a tool or fetched, so it was not run again: see `calls`.'
      : 'It had not called a tool or fetched, so it is safe to try again.';
    return failures.workerCrashed(detail, advice);
  }

  /** An endless loop reaches both deadlines at once, and usually the caller has set only `timeoutMs`. */
  #preferWallTimeout(failure: Failed): Failed {
    const { timeoutMs, cpuMs } = this.job.limits;
    const bothReached = failure.error.limit === 'cpuMs' && cpuMs >= timeoutMs && this.lifecycle.control.clock.expired;
    return bothReached ? failures.timedOut(timeoutMs) : failure;
  }

  /** A daemon checks the value like any host, but passes on the runner's bytes unless it must keep their functions. */
  async #readValue(payload: Buffer, revive: Revive | undefined): Promise<Outcome> {
    const outcome = await this.lifecycle.decode(() => unpackValue(payload), this.job.limits.payloadBytes, revive);
    const passOn = outcome.status === 'ok' && this.job.options.relay && !revive;
    return passOn ? { status: 'ok', value: new EncodedValue(unpackValue(payload)) } : outcome;
  }

  async #readOutputs(payload: Buffer): Promise<Failed | undefined> {
    const decoded = await this.lifecycle.decode(() => unpackValue(payload), this.job.limits.payloadBytes);
    if (decoded.status !== 'ok') return decoded;
    const files = checkOutputs(decoded.value);
    this.#files = files ?? {};
    return files ? undefined : failures.brokeProtocol('it sent outputs that are not files of the workspace');
  }
}
