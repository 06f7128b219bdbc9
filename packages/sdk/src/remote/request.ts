import { MAX_CALLS_IN_FLIGHT, type Encoded, type LogEntry } from '@hardwall/protocol';
import type { ApprovalPause } from '../calls/approval.js';
import { CallCarrier, type CallTransport } from '../calls/carrier.js';
import { EncodedValue, encodeOption } from '../calls/encoding.js';
import type { Recording } from '../calls/journal.js';
import { commandSettings, encodeAsJson } from '../exec/tool-calls.js';
import type { ExecRequest, ExecResult } from '../exec/types.js';
import type { Failure } from '../lifecycle/failures.js';
import { Lifecycle, type Revive, type LifecycleSettings } from '../lifecycle/lifecycle.js';
import type { Outcome, RunResult } from '../lifecycle/result.js';
import type { Scope } from '../lifecycle/scope.js';
import type { Dial, OpenGateway } from '../network/gateway.js';
import type { RunOptions } from '../options/types.js';
import { openPackages, type PackageSource } from '../npm/source.js';
import { makeCellJob, type CellJob, type CellRequest } from '../python/job.js';
import { makeJob, type Job, type JobOptions } from '../run/job.js';
import type { TraceParent } from '../tracing.js';

/** The part of a run or a command that stays in a client. */
export interface RemoteWork extends LifecycleSettings {
  recording?: Recording | undefined;
  /** What goes to the guest: a run's input and globals, or the arguments of a retained function. */
  values: unknown[];
  encode?: CallTransport['encode'];
  /** The run's bundles stay here, and the daemon asks for the files that the guest imports. */
  packages?: Promise<PackageSource | undefined> | undefined;
}

function inputAndGlobals({ options: { input, globals, toJSON }, data }: Job | CellJob): unknown[] {
  return [
    input === undefined ? undefined : new EncodedValue(data.at(-1)![1]),
    globals && new EncodedValue(encodeOption(globals, 'globals', Infinity, toJSON)),
  ];
}

export const remoteWork = {
  run(code: string, options: JobOptions): RemoteWork {
    const job = makeJob(code, options);
    const packages = options.packages?.length ? openPackages(options.packages) : undefined;
    // A failure is reported by the request that waits for the packages, if there is one.
    packages?.catch(() => {});
    return {
      ...job,
      options: { ...options, node: job.node || undefined } as RunOptions,
      described: { code },
      recording: options.recording,
      values: inputAndGlobals(job),
      packages,
    };
  },
  cell(code: string, request: CellRequest): RemoteWork {
    const job = makeCellJob(code, request);
    return { ...job, values: inputAndGlobals(job) };
  },
  command: (request: ExecRequest): RemoteWork => ({ ...commandSettings(request), values: [], encode: encodeAsJson }),
  /** A call to a retained function has the tools of the run that returned it, but not its check or its signal. */
  invoke: (run: RemoteWork, args: unknown[]): RemoteWork => ({
    ...run,
    described: { code: '' },
    options: { ...run.options, check: undefined, signal: undefined },
    values: [new EncodedValue(encodeOption(args, 'The argument list', run.limits.payloadBytes, run.options.toJSON))],
  }),
};

interface RemoteAnswer {
  /** The daemon's result, without its value and its calls. */
  report: RunResult | ExecResult;
  timeoutMs: number;
  value: Encoded;
  maxValueBytes: number;
  revive: Revive | undefined;
}

/**
 * A run or a command that a daemon performs. The tools, their validation, approval, the record of calls and the check
 * stay in this process, so a daemon can do no more with them than a guest could.
 */
export class RemoteRequest {
  readonly #lifecycle: Lifecycle;
  readonly #calls: CallCarrier;
  readonly #reply: CallTransport['reply'];

  constructor(scope: Scope, work: RemoteWork, daemon: ApprovalPause & Pick<CallTransport, 'reply'>) {
    const { encode, limits } = work;
    const { reply } = daemon;
    this.#lifecycle = new Lifecycle(scope, work, daemon);
    const maxCalls = 2 * MAX_CALLS_IN_FLIGHT;
    this.#calls = new CallCarrier(this.#lifecycle, { payloadBytes: limits.payloadBytes, maxCalls, encode, reply });
    this.#reply = reply;
  }

  log(entry: LogEntry): void {
    this.#lifecycle.started = true;
    this.#lifecycle.log(entry);
  }

  /** A fetch has no `name`. `args` is an error if the daemon could not pass the arguments on. */
  receiveCall(id: number, name: string | undefined, args: Encoded | Error, maxBytes: number): void {
    this.#lifecycle.started = true;
    // The daemon ends a run at its own limit, which may be higher if another connection opened the session.
    const failure = { name: 'RangeError', message: 'This client takes no more calls (limits.toolCalls).' };
    if (this.#lifecycle.dispatcher.atLimit) this.#reply(id, { failure });
    else this.#calls.receive(id, name === undefined ? 'fetch' : 'tool', name ?? 'fetch', args, maxBytes);
  }

  /** Gives the function that takes the container's connections, whose requests are then this request's calls. */
  serveNetwork(gateway: OpenGateway, dial: Dial): ReturnType<OpenGateway['serve']> {
    this.#lifecycle.started = true;
    return gateway.serve(this.#lifecycle, dial);
  }

  cancelCall(id: number): void {
    this.#calls.cancel(id);
  }

  /** Aborts the calls in flight when the program has ended, which can be well before its answer comes. */
  async endCalls(reason?: Error): Promise<void> {
    await this.#calls.finish();
    this.#lifecycle.dispatcher.close(reason);
  }

  /** `request` sends the work to the daemon. If `signal` is aborted it must tell the daemon, and still wait for the answer. */
  async result(
    request: (signal: AbortSignal, span?: TraceParent) => Promise<RemoteAnswer>,
  ): Promise<RunResult | ExecResult> {
    const lifecycle = this.#lifecycle;
    const { control } = lifecycle;
    let details: Partial<ExecResult> = {};
    const work = async (): Promise<Outcome | Failure> => {
      const { report, timeoutMs, value, maxValueBytes, revive } = await request(control.signal, lifecycle.span);
      const { status, error, usage, value: _, ...rest } = report as ExecResult & { value?: unknown };
      details = rest;
      lifecycle.started = true;
      Object.assign(lifecycle.usage, usage);
      control.clock.continueFrom(usage.wallMs, timeoutMs);
      await this.endCalls();
      control.throwIfInterrupted();
      if (status !== 'ok') return { status, error: error! };
      const { stdout, stderr, files } = rest;
      const output: Outcome = { status, value: { stdout, stderr, files } };
      const outcome = 'phase' in report ? output : await lifecycle.decode(() => value, maxValueBytes, revive);
      // As in a local run, the check gets what is left of the program's time.
      control.clock.resume();
      return outcome;
    };
    // The daemon does not know which of a durable run's logs have been given before.
    const own = (): object | undefined => lifecycle.dispatcher.journal && { logs: lifecycle.logs };
    const result = await lifecycle.complete('hardwall.remote', work, () => ({ ...details, ...own() }));
    if (details.phase) Reflect.deleteProperty(result, 'value');
    return result as RunResult | ExecResult;
  }
}
