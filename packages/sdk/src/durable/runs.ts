import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { HardwallError, invalidOptions, sandboxClosed } from '@hardwall/protocol';
import { EncodedValue } from '../calls/encoding.js';
import type { Executor } from '../executor.js';
import { emitter, reportEnd } from '../lifecycle/events.js';
import type { RunOptions } from '../options/types.js';
import type { RunRow } from '../store/types.js';
import { decodeStored, packChunk, packEntry } from './entries.js';
import { HeldRun, keyOf } from './held-run.js';
import { History } from './history.js';
import { Proceeding } from './proceed.js';
import { headerFor, programOf, type Program } from './settings.js';
import type { RunsOptions } from './options.js';
import type { Answer, DurableResult, RunSummary, StoredRun } from './types.js';

/** The options, or a function that makes them from the `note` with which the run was started. */
type ResumeWith = RunOptions | ((note: string | undefined) => RunOptions);

function summaryOf({ id, status, held, createdAt, updatedAt, expiresAt, bytes }: RunRow): RunSummary {
  const shown = status === 'running' && !held ? 'interrupted' : status;
  return { runId: id, status: shown, createdAt, updatedAt, expiresAt, bytes };
}

/** Starts, resumes and reads one sandbox's durable runs. It is the same for a local sandbox and a daemon's client. */
export class DurableRuns {
  readonly #executor: Executor;
  readonly #options: RunsOptions | undefined;
  readonly #pendingBytes: number;
  readonly #calls = new Set<Promise<unknown>>();
  readonly #proceedings = new Set<Proceeding>();
  #closed = false;

  /** A daemon sets `pendingBytes`, since a short journal can hold arguments that together expand to gigabytes. */
  constructor(executor: Executor, options: RunsOptions | undefined, pendingBytes = Infinity) {
    this.#pendingBytes = pendingBytes;
    this.#executor = executor;
    this.#options = options;
  }

  start(code: string, options: RunOptions, runId: string = randomUUID(), note?: string): Promise<DurableResult> {
    const header = { ...headerFor(code, options, this.#options), note };
    const chunk = packChunk(packEntry(header));
    if (chunk.length > header.journalBytes) {
      throw invalidOptions(`the program and its data are over ${header.journalBytes} bytes. Raise runs.journalBytes.`);
    }
    return this.#track(async () => {
      const run = await HeldRun.create(this.#executor.store, runId, header, chunk);
      if (!run) return this.#resume(runId, options, undefined, programOf(header));
      emitter(options.onEvent, runId)?.({ type: 'start', code });
      return this.#proceed(run, options, undefined);
    });
  }

  resume(runId: string, options: ResumeWith, answers: Record<string, Answer> | undefined): Promise<DurableResult> {
    return this.#track(() => this.#resume(runId, options, answers));
  }

  async get(runId: string): Promise<StoredRun | undefined> {
    const stored = await this.#executor.store.readRun(keyOf(runId));
    if (!stored) return undefined;
    const history = History.read(runId, stored.chunks);
    const result = await history.result();
    const { code, input: given } = programOf(history.header);
    const input = given instanceof EncodedValue ? decodeStored(given.encoded) : given;
    const calls = history.records(result !== undefined).map((record, position) => {
      const { args, reply } = history.calls[position]!;
      return {
        ...record,
        ...(args?.value && { args: decodeStored(args.value) as unknown[] }),
        ...(reply && (reply.failure ? { error: reply.failure } : { value: decodeStored(reply.value!) })),
      };
    });
    // While a process holds the run, a call that has started is simply under way.
    const pending = (await history.pending()).filter(({ needs }) => !stored.held || needs !== 'review');
    return { ...summaryOf(stored), code, input, pending, calls, ...(result && { result }) };
  }

  async list(): Promise<RunSummary[]> {
    return (await this.#executor.store.listRuns('')).map(summaryOf);
  }

  delete(runId: string): Promise<boolean> {
    return this.#executor.store.deleteRun(keyOf(runId));
  }

  /** Interrupts the runs under way. If there are any, it gives a promise for when they have been given up. */
  close(): Promise<unknown> | undefined {
    this.#closed = true;
    for (const proceeding of this.#proceedings) proceeding.stop(sandboxClosed());
    return this.#calls.size > 0 ? Promise.allSettled(this.#calls) : undefined;
  }

  #track<T>(work: () => Promise<T>): Promise<T> {
    if (this.#closed) throw sandboxClosed();
    const call = work().finally(() => this.#calls.delete(call));
    this.#calls.add(call);
    return call;
  }

  async #resume(
    runId: string,
    options: ResumeWith,
    answers: Record<string, Answer> | undefined,
    program?: Program,
  ): Promise<DurableResult> {
    const taken = await HeldRun.take(this.#executor.store, runId);
    const quoted = JSON.stringify(runId);
    if (!taken)
      throw new HardwallError(
        'RUN_NOT_FOUND',
        `the store has no run ${quoted}. It may have expired, been deleted, or be in another store.`,
      );
    const history = taken instanceof HeldRun ? taken.history : taken;
    const result = await history.result();
    const differs = program && !isDeepStrictEqual(program, programOf(history.header));
    if (taken instanceof HeldRun) {
      if (!result && !differs) return this.#proceed(taken, options, answers);
      await taken.release();
    }
    if (differs)
      throw invalidOptions(`runId: the run ${quoted} has other code or input. Use a new id, or delete that run.`);
    if (result) return result;
    const message = `the run ${quoted} is under way elsewhere. Try again; if its process has died, it is free within 20 seconds.`;
    throw new HardwallError('RUN_BUSY', message, { retryable: true, runId });
  }

  async #proceed(run: HeldRun, given: ResumeWith, answers: Record<string, Answer> | undefined): Promise<DurableResult> {
    let options: RunOptions;
    let proceeding: Proceeding;
    try {
      options = typeof given === 'function' ? given(run.history.header.note) : given;
      proceeding = new Proceeding(this.#executor, run, options, this.#pendingBytes);
      await proceeding.check(answers);
    } catch (error) {
      await run.release().catch(() => {});
      throw error;
    }
    if (this.#closed) proceeding.stop(sandboxClosed());
    this.#proceedings.add(proceeding);
    const result = proceeding.result().finally(() => this.#proceedings.delete(proceeding));
    const emit = emitter(options.onEvent, run.history.runId);
    return emit ? reportEnd(emit, result) : result;
  }
}
