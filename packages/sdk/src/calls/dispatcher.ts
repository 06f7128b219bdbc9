import { CallParked, type CallRecord, type Limits } from '@hardwall/protocol';
import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { serveFetch } from '../fetch/index.js';
import type { RunControl } from '../lifecycle/control.js';
import { eventError, type Emit, type EventError } from '../lifecycle/events.js';
import { tooManyCalls } from '../lifecycle/failures.js';
import type { RunOptions } from '../options/types.js';
import type { ToolEntry, ToolTable } from '../tools/table.js';
import { traced, type SpanOptions } from '../tracing.js';
import { askApproval, refusalIn, type ApprovalPause } from './approval.js';
import type { Journal, JournalCall } from './journal.js';
import type { GuestCall, Relay } from './relay.js';
import { ToolCauses } from './tool-causes.js';

const MAX_RECORDED_NAME = 200;

/** What one run may reach outside its sandbox. */
export interface Grants {
  table: ToolTable;
  options: Pick<RunOptions, 'approve' | 'fetch'> & { relay?: Relay | undefined; journal?: Journal | undefined };
  limits: Pick<Limits, 'toolCalls' | 'approvalMs' | 'payloadBytes'>;
}

interface PreparedCall extends Pick<ToolEntry, 'readOnly' | 'invoke'> {
  args: unknown[];
  needsApproval: boolean;
  refusal?: string | undefined;
}

/** Gives none if they were too large or malformed. */
function argumentsOf(call: GuestCall): unknown[] {
  try {
    return call.readArgs();
  } catch {
    return [];
  }
}

/** A call was refused before its tool ran. The guest can catch it. */
export class ToolDeniedError extends Error {
  override readonly name = 'ToolDeniedError';
  readonly code = 'DENIED';
}

/** The only way from a guest to the caller's tools and network. It checks, performs and records each call. */
export class Dispatcher {
  readonly records: CallRecord[] = [];
  readonly relay: Relay | undefined;
  readonly journal: Journal | undefined;
  /** It is made when a tool first throws. */
  toolCauses: ToolCauses | undefined;
  /** The run's span, if it is being traced. */
  trace: Omit<SpanOptions<unknown>, 'describe'> | undefined;
  readonly #grants: Grants;
  readonly #control: RunControl;
  readonly #pause: ApprovalPause;
  readonly #emit: Emit | undefined;
  #controller: AbortController | undefined;
  #closedBecause: (() => Error) | undefined;
  #pendingApprovals = 0;

  constructor(grants: Grants, control: RunControl, pause: ApprovalPause, emit?: Emit) {
    this.#emit = emit;
    this.journal = grants.options.journal;
    this.#grants = grants;
    this.#control = control;
    this.#pause = pause;
    this.relay = grants.options.relay;
    control.listen(() => this.close());
  }

  /** Whether a retry could repeat an effect. A call that is still being validated counts, since it may yet run. */
  get hasSideEffects(): boolean {
    return this.records.length > 0;
  }

  get maxCalls(): number {
    return this.#grants.limits.toolCalls;
  }

  /** Whether one more call would exceed `limits.toolCalls`. */
  get atLimit(): boolean {
    return this.records.length >= this.maxCalls;
  }

  /** Every tool call and fetch passes through here. It is recorded before anything is done for it. */
  async dispatch(call: GuestCall): Promise<unknown> {
    const { table, limits } = this.#grants;
    if (this.atLimit && !this.#closedBecause) this.#control.interrupt(tooManyCalls(limits.toolCalls));
    this.#requireOpen();
    // An undeclared name is the guest's own text, so it is cut short in the record and kept out of traces.
    const declared = call.service === 'fetch' ? 'fetch' : table.entries.get(call.name)?.name;
    const name = declared ?? call.name.slice(0, MAX_RECORDED_NAME);
    const record: CallRecord = { id: randomUUID(), name, outcome: 'unknown' };
    this.records.push(record);
    const entry = this.journal?.enter(call, name);
    const perform = (): Promise<unknown> => this.#perform(call, record, entry);
    const span = this.trace && { ...this.trace, attributes: { ...this.trace.attributes, 'hardwall.tool': declared } };
    try {
      const value = await (span ? traced('hardwall.call', span, perform) : perform());
      this.#setOutcome(record, 'ok');
      return value;
    } catch (error) {
      if (error instanceof CallParked) throw error;
      if (record.outcome === 'unknown') this.#setOutcome(record, 'error');
      if (call.service === 'tool' && !this.relay) (this.toolCauses ??= new ToolCauses()).add(error);
      throw error;
    }
  }

  /** Aborts the calls that are still running. After this no tool starts, and the records no longer change. */
  close(reason?: Error): void {
    if (this.#closedBecause) return;
    // The reason is made on demand, since capturing its stack would slow every run.
    this.#closedBecause = () => reason ?? this.#control.abortReason;
    this.#controller?.abort(this.#closedBecause());
    this.relay?.close(this.#closedBecause);
  }

  async #perform(call: GuestCall, record: CallRecord, entry: JournalCall | undefined): Promise<unknown> {
    if (call.ready) await call.ready;
    this.#requireOpen();
    if (this.relay) return this.relay.forward(call);
    const serve = (): Promise<unknown> => this.#serveAndReport(call, record, entry);
    return entry ? entry.settle(serve, () => this.#closedBecause !== undefined) : serve();
  }

  async #serveAndReport(call: GuestCall, record: CallRecord, entry: JournalCall | undefined): Promise<unknown> {
    const report = (outcome: { value: unknown } | { error: EventError }): unknown =>
      this.#closedBecause ?? this.#emit?.({ type: 'return', callId: record.id, name: record.name, ...outcome });
    record.id = entry?.id ?? record.id;
    try {
      const value = await this.#serve(call, record, entry);
      if (this.#emit) report({ value });
      return value;
    } catch (error) {
      if (this.#emit && !(error instanceof CallParked)) report({ error: eventError(error) });
      throw error;
    }
  }

  async #serve(call: GuestCall, record: CallRecord, entry: JournalCall | undefined): Promise<unknown> {
    const supplied = entry?.suppliedOutcome();
    if (supplied) return supplied.value;
    let prepared: PreparedCall | undefined;
    let args: unknown[];
    try {
      prepared = await this.#prepare(call, record);
    } finally {
      args = this.#announce(call, record, entry, prepared?.args);
    }
    if (entry && !entry.trustsStore && args !== prepared.args) {
      // These arguments are from a daemon's store, so the schema and the rule for approval have not seen them yet.
      prepared = await this.#prepare({ ...call, readArgs: () => args }, record);
      if (!isDeepStrictEqual(prepared.args, args)) throw this.#deny(record, 'its schema changes its stored arguments.');
    }
    const { needsApproval, refusal, readOnly, invoke } = prepared;
    if (refusal !== undefined) this.#decide(record, refusal);
    // Guard (approval): a tool that needs approval does not run until it has been given.
    if (entry?.needsApproval(needsApproval) ?? needsApproval) await this.#approve(record, args, entry);
    this.#requireOpen();
    if (!invoke) throw entry?.wait('result') ?? this.#deny(record, 'it has no `run`, so the run has to be durable.');
    if (entry) await entry.begin(readOnly);
    this.#requireOpen();
    if (readOnly) record.readOnly = true;
    const signal = this.#signal;
    return invoke(args, {
      callId: record.id,
      get signal() {
        return signal();
      },
    });
  }

  async #prepare(call: GuestCall, record: CallRecord): Promise<PreparedCall> {
    const { table, options, limits } = this.#grants;
    if (call.service === 'tool') {
      const tool = table.entries.get(call.name);
      if (!tool) throw this.#deny(record, 'this run has no such tool.');
      return { readOnly: tool.readOnly, invoke: tool.invoke, ...(await tool.prepare(call.readArgs())) };
    }
    if (call.proxied) return { args: call.readArgs(), needsApproval: false, readOnly: false, ...call.proxied };
    const { fetch } = options;
    if (!fetch) throw this.#deny(record, 'this run has no network.');
    const invoke: PreparedCall['invoke'] = (args, { signal }) =>
      serveFetch(fetch, args, { signal: AbortSignal.any([signal, call.cancel!]), maxBytes: limits.payloadBytes });
    return { args: call.readArgs(), needsApproval: false, readOnly: false, invoke };
  }

  /** Tells the journal and the listener of a call, with the guest's own arguments if they were not valid. */
  #announce(call: GuestCall, record: CallRecord, entry: JournalCall | undefined, valid?: unknown[]): unknown[] {
    if (!entry && !this.#emit) return valid!;
    const guests = (): unknown[] => argumentsOf(call);
    const announced = entry?.id !== undefined || this.#closedBecause;
    const given = valid ?? guests();
    const args = this.#closedBecause ? given : (entry?.keepArguments(given, guests) ?? given);
    record.id = entry?.id ?? record.id;
    if (!announced) this.#emit?.({ type: 'call', callId: record.id, name: record.name, args });
    return args;
  }

  async #approve(record: CallRecord, args: unknown[], entry: JournalCall | undefined): Promise<void> {
    const { options, limits } = this.#grants;
    const { id, name } = record;
    this.#requireOpen();
    let refusal: string | undefined;
    if (entry?.approval !== undefined) {
      refusal = refusalIn(entry.approval);
    } else if (options.approve) {
      // If the run ends during the wait, the record must show that the tool did not run.
      this.#setOutcome(record, 'denied');
      this.#pendingApprovals++;
      const waiting = { pause: this.#pause, approvalMs: limits.approvalMs, runSignal: this.#signal() };
      refusal = await askApproval(options.approve, { id, name, args }, waiting);
      if (--this.#pendingApprovals === 0) this.#pause.end();
    } else {
      refusal = entry?.wait('approval') ?? 'it needs approval, and this run has no `approve` to ask.';
    }
    this.#decide(record, refusal);
  }

  /** Reports an approval or a refusal, and throws the refusal. */
  #decide(record: CallRecord, refusal: string | undefined): void {
    const { id, name } = record;
    const approved = refusal === undefined;
    if (!this.#closedBecause)
      this.#emit?.({ type: 'approval', callId: id, name, approved, ...(refusal && { reason: refusal }) });
    if (refusal !== undefined) throw this.#deny(record, refusal);
    this.#setOutcome(record, 'unknown');
  }

  /** The signal is made on demand, because most tools never read it and aborting one is costly. */
  readonly #signal = (): AbortSignal => {
    if (!this.#controller) {
      this.#controller = new AbortController();
      setMaxListeners(0, this.#controller.signal);
      if (this.#closedBecause) this.#controller.abort(this.#closedBecause());
    }
    return this.#controller.signal;
  };

  #requireOpen(): void {
    if (this.#closedBecause) throw this.#closedBecause();
  }

  #setOutcome(record: CallRecord, outcome: CallRecord['outcome']): void {
    if (!this.#closedBecause) record.outcome = outcome;
  }

  #deny(record: CallRecord, reason: string): ToolDeniedError {
    this.#setOutcome(record, 'denied');
    return new ToolDeniedError(`The call to ${record.name} was refused: ${reason}`);
  }
}
