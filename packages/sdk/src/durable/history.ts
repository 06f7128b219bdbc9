import { createHash } from 'node:crypto';
import { HardwallError, type Encoded, type Step } from '@hardwall/protocol';
import type { Escalation, RunId, RunResult } from '../lifecycle/result.js';
import { damaged, decodeStoredInSlices, unpackChunks, type Entry, type EntryOf, type Header } from './entries.js';
import type { PausedResult, PendingCall } from './types.js';

/** This is 160 bits, so that no two calls can be made to share an id. */
const ID_CHARACTERS = 40;
const NEEDS = { approval: 'approval', result: 'result', started: 'review', reading: undefined } as const;

export interface RecordedCall extends EntryOf<'call'> {
  id?: string;
  args?: EntryOf<'args'>;
  state?: EntryOf<'state'>['state'];
  reply?: EntryOf<'reply'>;
}

/** Lengths come first, so that no two lists of parts give the same input. */
export function digestOf(labels: unknown[], { text, bytes }: Encoded = { text: '' }): string {
  const hash = createHash('sha256').update(JSON.stringify([labels, Buffer.byteLength(text)]));
  return hash
    .update(text)
    .update(bytes ?? '')
    .digest('hex')
    .slice(0, ID_CHARACTERS);
}

/** What a call is waiting for, if anything. */
export const needsOf = ({ state, reply }: RecordedCall): PendingCall['needs'] | undefined =>
  state && !reply ? NEEDS[state] : undefined;

/** The state of a durable run, which is the sum of its journal's entries. */
export class History {
  readonly runId: string;
  readonly header: Header;
  readonly steps: Step[] = [];
  readonly calls: RecordedCall[] = [];
  logs = { count: 0, checksum: 0 };
  /** It is set once the run has been in a container, where it then stays. */
  escalation: Escalation | undefined;
  endsInPause = false;
  #result: Encoded | undefined;

  constructor(runId: string, header: Header) {
    this.runId = runId;
    this.header = header;
  }

  static read(runId: string, chunks: Uint8Array[]): History {
    try {
      const [header, ...entries] = unpackChunks(runId, chunks);
      if (header?.type !== 'run' || !header.value) throw new Error('It does not begin with its program.');
      const history = new History(runId, header);
      for (const entry of entries) history.apply(entry);
      return history;
    } catch (error) {
      throw error instanceof HardwallError ? error : damaged(runId, error);
    }
  }

  async result(): Promise<(RunResult & RunId) | undefined> {
    return this.#result && ((await decodeStoredInSlices(this.#result)).value as RunResult & RunId);
  }

  /** It leaves out the later calls once the arguments so far have `maxBytes`, at their expanded size. */
  async pending(maxBytes = Infinity): Promise<PendingCall[]> {
    const pending: PendingCall[] = [];
    for (const call of this.#result ? [] : this.calls) {
      const needs = needsOf(call);
      if (!needs || maxBytes <= 0) continue;
      const { value, bytes } = await decodeStoredInSlices(call.args!.value!);
      maxBytes -= bytes;
      pending.push({ id: call.id!, name: call.name, args: value as unknown[], needs });
    }
    return pending;
  }

  /** A call that has not started is `pending` while the run can go on, and counts as refused once it cannot. */
  records(ended: boolean): PausedResult['calls'] {
    return this.calls.map(({ id, name, digest, state, reply }, position) => ({
      id: id ?? digestOf([this.header.seed, position, digest]),
      name,
      outcome:
        reply?.outcome ??
        (state && state !== 'approval' && (ended || state !== 'result') ? 'unknown' : ended ? 'denied' : 'pending'),
      ...(state === 'reading' && { readOnly: true }),
    }));
  }

  apply(entry: Entry): void {
    this.endsInPause = entry.type === 'paused';
    switch (entry.type) {
      case 'run':
        throw new Error('It has two programs.');
      case 'container':
        return void (this.escalation = entry.escalation);
      case 'steps':
        for (const step of entry.steps) this.steps.push(step);
        return;
      case 'logs':
        return void (this.logs = entry);
      case 'call':
        return void this.calls.push({ ...entry });
      case 'args': {
        const call = this.calls[entry.call]!;
        // The id is derived, never read, so an answer can only ever apply to the very call that was shown.
        call.id = digestOf(
          [this.runId, this.header.seed, entry.call, call.name, call.digest, entry.exact],
          entry.value,
        );
        return void (call.args = entry);
      }
      case 'state':
        if (!this.calls[entry.call]?.args?.value) throw new Error('A call has no arguments.');
        return void (this.calls[entry.call]!.state = entry.state);
      case 'reply':
        return void (this.calls[entry.call]!.reply = entry);
      case 'paused':
        return;
      case 'result':
        this.#result = entry.value;
    }
  }
}
