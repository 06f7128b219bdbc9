import { CallParked, fromCallFailure, toCallFailure, type Encoded } from '@hardwall/protocol';
import { ToolDeniedError } from '../calls/dispatcher.js';
import { EncodedValue, encodeForGuest } from '../calls/encoding.js';
import type { JournalCall } from '../calls/journal.js';
import type { ApprovalAnswer } from '../options/callbacks.js';
import type { CheckedAnswer } from './answers.js';
import { decodeStored, type Entry, type EntryOf } from './entries.js';
import { digestOf, needsOf, type RecordedCall } from './history.js';

/** What a call needs of its run's journal. */
export interface CallContext {
  settings: {
    answers: ReadonlyMap<string, CheckedAnswer>;
    /** False if the store is a daemon's, whose word is never taken for an approval. */
    trustsStore: boolean;
    payloadBytes: number;
    toJSON: boolean | undefined;
  };
  whenLive: Promise<void>;
  /** The calls that have started and whose replies are not yet recorded. */
  running: Set<Promise<unknown>>;
  append(entry: Entry): void;
  commit(): Promise<void>;
}

function encodeIfPossible(args: unknown[]): Encoded | undefined {
  try {
    return encodeForGuest(args, 'The arguments', Infinity);
  } catch {
    return undefined;
  }
}

/** Decides what one call of a durable run may do, from its record and the caller's answer. */
export class DurableCall implements JournalCall {
  readonly #journal: CallContext;
  readonly #position: number;
  readonly #recorded: RecordedCall;
  readonly #answer: CheckedAnswer | undefined;
  #settling: Promise<unknown> | undefined;

  constructor(journal: CallContext, position: number, recorded: RecordedCall) {
    this.#journal = journal;
    this.#position = position;
    this.#recorded = recorded;
    this.#answer = recorded.id === undefined ? undefined : journal.settings.answers.get(recorded.id);
  }

  get id(): string | undefined {
    return this.#recorded.id;
  }

  get approval(): ApprovalAnswer | undefined {
    return this.#answer?.approval;
  }

  get trustsStore(): boolean {
    return this.#journal.settings.trustsStore;
  }

  settle(serve: () => Promise<unknown>, hasEnded: () => boolean): Promise<unknown> {
    return (this.#settling = this.#settle(serve, hasEnded)).finally(() =>
      this.#journal.running.delete(this.#settling!),
    );
  }

  suppliedOutcome(): { value: unknown } | undefined {
    const needs = needsOf(this.#recorded);
    const answer = this.#answer;
    if (needs === undefined || needs === 'approval' || answer?.retry) return undefined;
    if (answer?.failure) throw fromCallFailure(answer.failure);
    if (answer?.result) return answer.result;
    throw new CallParked();
  }

  keepArguments(args: unknown[], guests: () => unknown[]): unknown[] {
    const encoded = encodeIfPossible(args);
    const kept = this.#recorded.args;
    if (!kept) {
      const value = encoded ?? encodeIfPossible(guests());
      this.#journal.append({ type: 'args', call: this.#position, exact: encoded !== undefined, value });
    }
    // A schema may give something else this time, such as a new default. What was shown is what runs.
    if (!kept?.value || (!kept.exact && this.trustsStore)) return args;
    const current = kept.exact ? encoded : encodeIfPossible(guests());
    return current && digestOf([], current) === digestOf([], kept.value)
      ? args
      : (decodeStored(kept.value) as unknown[]);
  }

  needsApproval(byDefinition: boolean): boolean {
    const { state } = this.#recorded;
    if (state === 'approval') return true;
    return byDefinition && !this.#answer?.retry && !(state && this.trustsStore);
  }

  wait(needs: 'approval' | 'result'): never {
    this.#setState(needs);
    throw new CallParked();
  }

  async begin(readOnly: boolean): Promise<void> {
    const wasUnderWay = this.#recorded.state === 'reading';
    this.#setState(readOnly ? 'reading' : 'started');
    // The tool is no longer read-only, so its earlier call needs a review after all.
    if (wasUnderWay && !readOnly) throw new CallParked();
    this.#journal.running.add(this.#settling!);
    await this.#journal.commit();
  }

  async #settle(serve: () => Promise<unknown>, hasEnded: () => boolean): Promise<unknown> {
    const journal = this.#journal;
    let { reply } = this.#recorded;
    let thrown: unknown;
    if (!reply) {
      await journal.whenLive;
      try {
        reply = this.#replyWith(await serve());
      } catch (error) {
        // After the run's end, an error may only mean that the tool was aborted, so its effect stays unknown.
        if (error instanceof CallParked || hasEnded()) throw error;
        const outcome = error instanceof ToolDeniedError ? 'denied' : 'error';
        reply = { type: 'reply', call: this.#position, outcome, failure: toCallFailure((thrown = error)) };
      }
      journal.append(reply);
      await journal.commit();
    }
    if (reply.failure) throw thrown ?? fromCallFailure(reply.failure);
    return new EncodedValue(reply.value!);
  }

  #replyWith(result: unknown): EntryOf<'reply'> {
    const { payloadBytes, toJSON } = this.#journal.settings;
    const reply = { type: 'reply', call: this.#position, outcome: 'ok' } as const;
    try {
      return { ...reply, value: encodeForGuest(result, `The result of ${this.#recorded.name}`, payloadBytes, toJSON) };
    } catch (error) {
      return { ...reply, failure: toCallFailure(error) };
    }
  }

  #setState(state: EntryOf<'state'>['state']): void {
    if (this.#recorded.state !== state) this.#journal.append({ type: 'state', call: this.#position, state });
  }
}
