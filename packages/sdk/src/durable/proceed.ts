import { HardwallError, messageOf, type CallRecord, type LogEntry } from '@hardwall/protocol';
import { encodeOption } from '../calls/encoding.js';
import type { Executor } from '../executor.js';
import { failure } from '../lifecycle/failures.js';
import type { RunId, RunResult } from '../lifecycle/result.js';
import { resolveLimits } from '../options/merge.js';
import type { RunOptions } from '../options/types.js';
import type { ToolTable } from '../tools/table.js';
import { checkAnswers, type CheckedAnswer } from './answers.js';
import type { HeldRun } from './held-run.js';
import { diverged, RunJournal } from './journal.js';
import { optionsFor, tableFor } from './settings.js';
import type { Answer, DurableResult } from './types.js';

/** One call of `run` or `resume`: it takes a held run as far as it can go, stores where it got to, and gives it up. */
export class Proceeding {
  readonly #executor: Executor;
  readonly #run: HeldRun;
  readonly #given: RunOptions;
  readonly #pendingBytes: number;
  #table!: ToolTable;
  #answers!: Map<string, CheckedAnswer>;
  #journal: RunJournal | undefined;
  #stoppedBy: HardwallError | undefined;
  /** What was logged before a crash, from which the run has gone on. */
  #earlierLogs: LogEntry[] = [];

  constructor(executor: Executor, run: HeldRun, given: RunOptions, pendingBytes: number) {
    this.#pendingBytes = pendingBytes;
    this.#executor = executor;
    this.#run = run;
    this.#given = given;
  }

  /** Throws if the run cannot go on with these options and answers. It changes nothing. */
  async check(answers: Record<string, Answer> | undefined): Promise<void> {
    const { history } = this.#run;
    const { limits, toJSON } = optionsFor(history, this.#given, this.#executor.trustsStore);
    const table = (this.#table = tableFor(history, this.#given));
    this.#answers = await checkAnswers(history, answers, { table, toJSON, ...resolveLimits(limits) });
  }

  stop(error: HardwallError): void {
    this.#stoppedBy = error;
    this.#journal?.stop(error);
  }

  async result(): Promise<DurableResult> {
    try {
      return await this.#conclude(await this.#attempt().catch((error: unknown) => this.#goOnInContainer(error)));
    } catch (error) {
      const progressed = this.#journal?.live;
      if (progressed) this.#journal!.flush();
      await this.#run.release(progressed ? 'running' : undefined).catch(() => {});
      throw error instanceof HardwallError ? this.#withRun(error) : error;
    }
  }

  async #attempt(): Promise<RunResult> {
    const { trustsStore } = this.#executor;
    const { code, ...options } = optionsFor(this.#run.history, this.#given, trustsStore);
    const { payloadBytes } = resolveLimits(options.limits);
    const settings = { answers: this.#answers, trustsStore, payloadBytes, toJSON: options.toJSON };
    const journal = (this.#journal = new RunJournal(this.#run, this.#table, settings));
    if (this.#stoppedBy) throw this.#stoppedBy;
    return this.#executor.run(code, { ...options, journal, recording: journal });
  }

  async #goOnInContainer(error: unknown): Promise<RunResult> {
    const journal = this.#journal!;
    if (!(error instanceof HardwallError) || error.code !== 'WORKER_CRASHED' || journal.tier !== 'isolate') throw error;
    this.#earlierLogs = error.logs ?? [];
    journal.placed({ tier: 'container', escalation: 'crash' });
    if (journal.live) await journal.commit();
    // An answer that has been acted on must not be acted on again.
    for (const { id, state } of this.#run.history.calls)
      if (state === 'started' && journal.live) this.#answers.delete(id!);
    return this.#attempt().catch((second: unknown) => {
      if (!(second instanceof HardwallError) || this.#journal!.tier || this.#stoppedBy) throw second;
      throw new HardwallError(
        'WORKER_CRASHED',
        `${messageOf(error)} It could not go on in a container. ${second.message}`,
      );
    });
  }

  async #conclude(outcome: RunResult): Promise<DurableResult> {
    const run = this.#run;
    const { history } = run;
    const journal = this.#journal!;
    const paused = (outcome.status as string) === 'paused';
    const result = {
      ...outcome,
      ...(history.escalation && { escalation: history.escalation }),
      logs: [...this.#earlierLogs, ...outcome.logs],
      calls: history.records(journal.live && !paused) as CallRecord[],
      runId: history.runId,
    };
    if (!journal.live) {
      if (paused || outcome.status === 'ok' || outcome.status === 'error' || outcome.status === 'check-failed') {
        throw diverged(history.runId, 'error' in outcome ? outcome.error.message : 'It ended sooner.');
      }
      // A replay that was cancelled, or ran out of time or memory, says nothing about the run.
      await run.release();
      return result;
    }
    journal.flush();
    if (!paused) {
      run.append({ type: 'result', value: encodeResult(result) });
      await run.release(result.status);
      return result;
    }
    const pending = await history.pending(this.#pendingBytes);
    if (pending.length === 0) throw diverged(history.runId, 'Its runner paused with no call waiting.');
    if (!history.endsInPause) run.append({ type: 'paused' });
    await run.release('paused');
    const { error: _, files: __, ...report } = result as typeof result & { error?: unknown };
    return { ...report, status: 'paused', pending };
  }

  /** With a journal it is always safe to go on, and the caller may not know the run's id yet. */
  #withRun(error: HardwallError): HardwallError {
    const { runId } = this.#run.history;
    const { code, retryable, cause, logs = [] } = error;
    const calls = this.#run.history.records(true) as CallRecord[];
    return new HardwallError(code, messageOf(error), {
      retryable,
      cause,
      logs: [...this.#earlierLogs, ...logs],
      calls,
      runId,
    });
  }
}

/** A schema in `check` may have turned the value into one that cannot be copied. */
function encodeResult(result: RunResult & RunId): ReturnType<typeof encodeOption> {
  try {
    return encodeOption(result, 'The result', Infinity, true);
  } catch (error) {
    const message = `The run has ended, but its checked value could not be stored. ${messageOf(error as HardwallError)}`;
    return encodeOption({ ...result, value: undefined, ...failure('error', 'DataCloneError', message) }, '', Infinity);
  }
}
