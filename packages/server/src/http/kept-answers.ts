import { HardwallError, invalidOptions } from '@hardwall/protocol';
import type { ResolvedPolicy } from '../daemon/policy.js';
import type { Quota } from '../daemon/quota.js';
import type { Answer } from './answer.js';

const MAX_KEYS = 100_000;

interface Entry {
  /** What the request was, so that a key cannot be used for another. */
  fingerprint: string;
  /** It is absent once it has been dropped to make room. */
  answer: Promise<Answer> | undefined;
  timer?: NodeJS.Timeout;
}

/** The answers that one identity may ask for again: by an idempotency key, or by the id of a run that has ended. */
export class KeptAnswers {
  readonly #policy: ResolvedPolicy;
  readonly #quota: Quota;
  /** Both have the oldest first. */
  readonly #entries = new Map<string, Entry>();
  readonly #sizes = new Map<Entry, number>();
  #bytes = 0;

  constructor(policy: ResolvedPolicy, quota: Quota) {
    this.#policy = policy;
    this.#quota = quota;
  }

  /** Gives the answer of an earlier request, which may still be under way. */
  find(key: string, fingerprint = ''): Promise<Answer> | undefined {
    const entry = this.#entries.get(key);
    if (!entry) return undefined;
    if (entry.fingerprint !== fingerprint)
      throw invalidOptions('this Idempotency-Key was used for another request. Give each request its own.');
    if (entry.answer) return entry.answer;
    const message =
      'this request was performed, and its answer has been dropped to make room for later ones (policy.bufferBytes). ' +
      'It was not performed again.';
    throw new HardwallError('ANSWER_DROPPED', message);
  }

  /** If `answer` rejects, the key is free again. */
  keep(key: string, answer: Promise<Answer>, fingerprint = ''): Promise<Answer> {
    const entry: Entry = { fingerprint, answer };
    if (this.#entries.size >= MAX_KEYS) this.forget(this.#entries.keys().next().value!);
    this.#entries.set(key, entry);
    this.#quota.keptAnswers = this.#entries.size;
    const isCurrent = (): boolean => this.#entries.get(key) === entry;
    answer.then(
      ({ json }) => isCurrent() && this.#charge(key, entry, json?.length ?? 0),
      () => isCurrent() && this.forget(key),
    );
    return answer;
  }

  forget(key: string): boolean {
    const entry = this.#entries.get(key);
    if (!entry) return false;
    clearTimeout(entry.timer);
    this.#drop(entry);
    this.#entries.delete(key);
    this.#quota.keptAnswers = this.#entries.size;
    return true;
  }

  #charge(key: string, entry: Entry, bytes: number): void {
    entry.timer = setTimeout(() => this.forget(key), this.#policy.answerKeepMs).unref();
    this.#sizes.set(entry, bytes);
    this.#bytes += bytes;
    for (const oldest of this.#sizes.keys()) {
      if (oldest === entry || this.#bytes <= this.#policy.bufferBytes) return;
      this.#drop(oldest);
    }
  }

  #drop(entry: Entry): void {
    this.#bytes -= this.#sizes.get(entry) ?? 0;
    this.#sizes.delete(entry);
    entry.answer = undefined;
  }
}
