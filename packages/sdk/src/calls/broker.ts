import type { CallRecord, Limits } from '@hardwall/protocol';
import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { serveFetch, type FetchOption } from '../fetch/index.js';
import type { Approve } from '../options/types.js';
import type { ToolTable } from '../tools/table.js';
import { traced, type SpanOptions } from '../tracing.js';
import { askApproval, ToolDeniedError } from './approval.js';
import type { Pause, Relay } from './relay.js';

const MAX_SHOWN_NAME = 200;

/** What one run was given. */
export interface Authority {
  table: ToolTable;
  approve: Approve | undefined;
  fetch: FetchOption | undefined;
  limits: Pick<Limits, 'toolCalls' | 'approvalMs' | 'payloadBytes'>;
}

/** The one way from a guest to the caller's tools and network. It checks each call, and keeps the record. */
export class CallBroker {
  /** The run's span, when it has one. */
  trace: Omit<SpanOptions<unknown>, 'describe'> | undefined;
  readonly #relay: Relay | undefined;
  readonly #authority: Authority;
  readonly #pause: Pause;
  readonly #records: CallRecord[] = [];
  #controller: AbortController | undefined;
  #closedBecause: (() => Error) | undefined;
  #approvals = 0;

  constructor(authority: Authority, pause: Pause) {
    this.#authority = authority;
    this.#pause = pause;
    this.#relay = authority.table.relay?.(pause);
  }

  /** Whether a call has left the guest. Even one that is still being checked may yet run, so the run must not be repeated. */
  get left(): boolean {
    return this.#records.length > 0;
  }

  /** Whether one more call would pass `toolCalls`. The caller ends the run. */
  get exhausted(): boolean {
    return this.#records.length >= this.#authority.limits.toolCalls;
  }

  /** `readArgs` gives the guest's arguments once they are `ready`. If it throws, the call is on record as an error. */
  tool(name: string, readArgs: () => unknown[], ready?: Promise<void>): Promise<unknown> {
    const entry = this.#authority.table.entries.get(name);
    return this.#recorded(entry ? name : name.slice(0, MAX_SHOWN_NAME), async (record) => {
      if (ready) await ready;
      this.#requireOpen();
      if (this.#relay) return this.#relay.tool(name, readArgs);
      if (!entry) throw this.#deny(record, 'this run has no such tool.');
      const { args, needsApproval } = await entry.prepare(readArgs());
      // Guard (approval): a tool that needs approval does not run until it has been given.
      if (needsApproval) await this.#approve(record, args);
      this.#requireOpen();
      const signal = (): AbortSignal => this.#signal;
      return entry.invoke(args, {
        callId: record.id,
        get signal() {
          return signal();
        },
      });
    });
  }

  fetch(readArgs: () => unknown[], cancel: AbortSignal, ready?: Promise<void>): Promise<unknown> {
    const { fetch, limits } = this.#authority;
    return this.#recorded('fetch', async (record) => {
      if (ready) await ready;
      this.#requireOpen();
      if (this.#relay) return this.#relay.fetch(readArgs, cancel);
      if (!fetch) throw this.#deny(record, 'this run has no network.');
      return serveFetch(fetch, readArgs(), {
        signal: AbortSignal.any([this.#signal, cancel]),
        maxBytes: limits.payloadBytes,
      });
    });
  }

  /** A call's value no longer waits for its runner. */
  taken(value: unknown): void {
    this.#relay?.taken(value);
  }

  /** Aborts what is still running, and gives the record as it stands. No tool starts after this. */
  close(reason: () => Error): CallRecord[] {
    if (!this.#closedBecause) {
      this.#closedBecause = reason;
      this.#controller?.abort(reason());
      this.#relay?.close(reason);
    }
    return this.#records;
  }

  /** Made on demand: most tools never look at it, and aborting one is not free. */
  get #signal(): AbortSignal {
    if (!this.#controller) {
      this.#controller = new AbortController();
      setMaxListeners(0, this.#controller.signal);
      if (this.#closedBecause) this.#controller.abort(this.#closedBecause());
    }
    return this.#controller.signal;
  }

  #requireOpen(): void {
    if (this.#closedBecause) throw this.#closedBecause();
  }

  async #recorded(name: string, work: (record: CallRecord) => Promise<unknown>): Promise<unknown> {
    this.#requireOpen();
    const record: CallRecord = { id: randomUUID(), name, outcome: 'unknown' };
    this.#records.push(record);
    try {
      const value = await (this.trace ? this.#traced(record, work) : work(record));
      this.#note(record, 'ok');
      return value;
    } catch (error) {
      if (record.outcome === 'unknown') this.#note(record, 'error');
      throw error;
    }
  }

  #traced(record: CallRecord, work: (record: CallRecord) => Promise<unknown>): Promise<unknown> {
    const { parent, attributes } = this.trace!;
    // An undeclared name is the guest's own text.
    const declared = record.name === 'fetch' || this.#authority.table.entries.has(record.name);
    const tool = { 'hardwall.tool': declared ? record.name : undefined };
    return traced('hardwall.call', { parent, attributes: { ...attributes, ...tool } }, () => work(record));
  }

  /** The caller holds the records once the run has ended, so they no longer change. */
  #note(record: CallRecord, outcome: CallRecord['outcome']): void {
    if (!this.#closedBecause) record.outcome = outcome;
  }

  #deny(record: CallRecord, reason: string): ToolDeniedError {
    this.#note(record, 'denied');
    return new ToolDeniedError(record.name, reason);
  }

  async #approve(record: CallRecord, args: unknown[]): Promise<void> {
    const { approve, limits } = this.#authority;
    const { room, begin, end } = this.#pause;
    this.#requireOpen();
    if (!approve) throw this.#deny(record, 'it needs approval, and this run has no `approve` to ask.');
    if (this.#approvals === 0 && !room.enter()) {
      throw this.#deny(
        record,
        `${room.limit} runs are already waiting for approval (pool.approvals). Try again later.`,
      );
    }

    if (this.#approvals++ === 0) begin();
    // If the run ends now, the tool has certainly not run.
    this.#note(record, 'denied');
    const refusal = await askApproval(
      approve,
      { id: record.id, name: record.name, args },
      limits.approvalMs,
      this.#signal,
    );
    if (--this.#approvals === 0) {
      room.leave();
      end();
    }
    if (refusal !== undefined) throw this.#deny(record, refusal);
    this.#note(record, 'unknown');
  }
}
