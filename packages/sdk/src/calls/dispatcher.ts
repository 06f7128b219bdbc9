import type { CallRecord, Limits } from '@hardwall/protocol';
import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { serveFetch } from '../fetch/index.js';
import type { RunControl } from '../lifecycle/control.js';
import { tooManyCalls } from '../lifecycle/failures.js';
import type { RunOptions } from '../options/types.js';
import type { ToolTable } from '../tools/table.js';
import { traced, type SpanOptions } from '../tracing.js';
import { askApproval, type ApprovalPause } from './approval.js';
import type { GuestCall, Relay } from './relay.js';
import { ToolCauses } from './tool-causes.js';

const MAX_RECORDED_NAME = 200;

/** What one run may reach outside its sandbox. */
export interface Grants {
  table: ToolTable;
  options: Pick<RunOptions, 'approve' | 'fetch'> & { relay?: Relay | undefined };
  limits: Pick<Limits, 'toolCalls' | 'approvalMs' | 'payloadBytes'>;
}

/** A call was refused before its tool ran. The guest can catch it. */
class ToolDeniedError extends Error {
  override readonly name = 'ToolDeniedError';
  readonly code = 'DENIED';
}

/** The only way from a guest to the caller's tools and network. It checks, performs and records each call. */
export class Dispatcher {
  readonly records: CallRecord[] = [];
  readonly relay: Relay | undefined;
  /** It is made when a tool first throws. */
  toolCauses: ToolCauses | undefined;
  /** The run's span, if it is being traced. */
  trace: Omit<SpanOptions<unknown>, 'describe'> | undefined;
  readonly #grants: Grants;
  readonly #control: RunControl;
  readonly #pause: ApprovalPause;
  #controller: AbortController | undefined;
  #closedBecause: (() => Error) | undefined;
  #pendingApprovals = 0;

  constructor(grants: Grants, control: RunControl, pause: ApprovalPause) {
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

  /** Whether one more call would exceed `limits.toolCalls`. */
  get atLimit(): boolean {
    return this.records.length >= this.#grants.limits.toolCalls;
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
    const perform = (): Promise<unknown> => this.#perform(call, record);
    const span = this.trace && { ...this.trace, attributes: { ...this.trace.attributes, 'hardwall.tool': declared } };
    try {
      const value = await (span ? traced('hardwall.call', span, perform) : perform());
      this.#setOutcome(record, 'ok');
      return value;
    } catch (error) {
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

  async #perform(call: GuestCall, record: CallRecord): Promise<unknown> {
    const { table, options, limits } = this.#grants;
    if (call.ready) await call.ready;
    this.#requireOpen();
    if (this.relay) return this.relay.forward(call);
    if (call.service === 'fetch') {
      if (!options.fetch) throw this.#deny(record, 'this run has no network.');
      const signal = AbortSignal.any([this.#signal(), call.cancel!]);
      return serveFetch(options.fetch, call.readArgs(), { signal, maxBytes: limits.payloadBytes });
    }

    const entry = table.entries.get(call.name);
    if (!entry) throw this.#deny(record, 'this run has no such tool.');
    const { args, needsApproval } = await entry.prepare(call.readArgs());
    // Guard (approval): a tool that needs approval does not run until it has been given.
    if (needsApproval) await this.#approve(record, args);
    this.#requireOpen();
    const signal = this.#signal;
    return entry.invoke(args, {
      callId: record.id,
      get signal() {
        return signal();
      },
    });
  }

  async #approve(record: CallRecord, args: unknown[]): Promise<void> {
    const { options, limits } = this.#grants;
    this.#requireOpen();
    if (!options.approve) throw this.#deny(record, 'it needs approval, and this run has no `approve` to ask.');
    // If the run ends during the wait, the record must show that the tool did not run.
    this.#setOutcome(record, 'denied');
    this.#pendingApprovals++;
    const waiting = { pause: this.#pause, approvalMs: limits.approvalMs, runSignal: this.#signal() };
    const refusal = await askApproval(options.approve, { id: record.id, name: record.name, args }, waiting);
    if (--this.#pendingApprovals === 0) this.#pause.end();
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
