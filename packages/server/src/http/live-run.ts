import { randomUUID } from 'node:crypto';
import { HardwallError, invalidOptions, MIB } from '@hardwall/protocol';
import type { Approve, LogEntry, PendingCall, Tool } from '@hardwall/sdk';
import { resultAnswer, type Answer } from './answer.js';
import type { Exchange } from './exchange.js';
import type { Events, OutputEvent } from './stream.js';

export type Answers = Record<string, { value: unknown } | { error: unknown } | { retry: true }>;
/** What a request sets in the options of its work. */
export interface Hooks {
  signal: AbortSignal;
  onLog: (entry: LogEntry) => void;
  onText: (event: OutputEvent) => void;
  approve: Approve;
}

/** The request that waits for a run. */
interface Waiter {
  exchange: Exchange;
  events: Events | undefined;
  signal: AbortSignal;
}

/** Calls that come within this time of each other are given to the client together. */
const GATHER_MS = 10;
/** How much of what is written between two requests is kept for the events of the second. */
const BACKLOG_BYTES = MIB;
const EVENT_OVERHEAD_BYTES = 256;

/**
 * A cell or a command that has the client's tools. It cannot be replayed, so it stays alive between requests. A call
 * waits as if for approval, which stops the clock and is bounded by `approvalMs`, and then gives the client's answer.
 */
export class LiveRun {
  readonly id: string = randomUUID();
  /** Whether its client has been told of it, and so may ask for its result. */
  hasPaused = false;
  readonly #controller = new AbortController();
  readonly #pending = new Map<string, { call: PendingCall; wake(): void }>();
  readonly #answers = new Map<string, Answers[string]>();
  readonly #asked = new Set<string>();
  #done!: Promise<Answer>;
  #request: { events: Events | undefined; gathering: NodeJS.Timeout } | undefined;
  #backlog: ((events: Events) => void)[] = [];
  #backlogBytes = 0;
  #logs: LogEntry[] = [];
  #logsGiven = 0;
  #abandoned = false;

  readonly tool: Pick<Tool, 'needsApproval' | 'run'> = {
    needsApproval: true,
    run: (_, { callId }) => {
      const answer = this.#answers.get(callId)!;
      this.#answers.delete(callId);
      return 'value' in answer ? answer.value : Promise.reject((answer as { error: unknown }).error);
    },
  };

  /** Gives the run's last answer, which has only the logs that no earlier one had. */
  start(exchange: Exchange, work: (hooks: Hooks) => Promise<{ status: string; logs?: LogEntry[] }>): Promise<Answer> {
    const onLog = (entry: LogEntry): void => {
      this.#logs.push(entry);
      this.#emit(entry.text, (events) => events.log(entry));
    };
    const onText = (event: OutputEvent): void => this.#emit(event.text, (events) => events.output(event));
    const finish = async (): Promise<Answer> => {
      const result = await work({ signal: this.#controller.signal, onLog, onText, approve: this.#wait });
      return resultAnswer(exchange, { ...result, logs: result.logs?.slice(this.#logsGiven), runId: this.id } as never);
    };
    return (this.#done = finish().finally(() => this.#controller.abort()));
  }

  /** Goes on until the run ends, or has calls that wait. */
  async proceed({ exchange, events, signal }: Waiter, answers: Answers = {}): Promise<Answer> {
    this.#accept(answers);
    const paused = Promise.withResolvers<undefined>();
    const gathering = setTimeout(() => this.#pending.size > 0 && paused.resolve(undefined), GATHER_MS);
    const cancel = (): void => this.#controller.abort();
    this.#request = { events, gathering };
    for (const send of this.#backlog.splice(0)) if (events) send(events);
    this.#backlogBytes = 0;
    signal.addEventListener('abort', cancel);
    if (signal.aborted) cancel();
    try {
      const last = await Promise.race([this.#done, paused.promise]);
      if (last) return last;
      const logs = this.#logs.splice(0);
      const pending = [...this.#pending.values()].map(({ call }) => call);
      this.#logsGiven += logs.length;
      this.hasPaused = true;
      const answer = await resultAnswer(exchange, { status: 'paused', runId: this.id, pending, logs } as never);
      // Calls that are too large to send can never be answered.
      if (answer.outcome.status !== 'paused') await this.cancel();
      return answer;
    } finally {
      clearTimeout(gathering);
      signal.removeEventListener('abort', cancel);
      this.#request = undefined;
    }
  }

  async cancel(): Promise<void> {
    this.#controller.abort();
    await this.#done.catch(() => {});
  }

  /** Throws before anything is changed. An answer that has been used, or comes too late, is ignored. */
  #accept(answers: Answers): void {
    if (this.#request)
      throw new HardwallError('RUN_BUSY', 'another request is waiting for this run. Try again.', { retryable: true });
    for (const [id, answer] of Object.entries(answers)) {
      const quoted = JSON.stringify(id.slice(0, 100));
      if (!this.#asked.has(id))
        throw invalidOptions(`answers: the run has no call ${quoted}. Use an id from its \`pending\`.`);
      if ('retry' in answer)
        throw invalidOptions(`answers.${id}: the call needs a result, so give { value } or { error }.`);
    }
    for (const [id, answer] of Object.entries(answers)) {
      const waiting = this.#pending.get(id);
      if (!waiting) continue;
      this.#pending.delete(id);
      this.#answers.set(id, answer);
      waiting.wake();
    }
  }

  /** After one call has gone unanswered, the rest fail at once, so that a run whose client has gone comes to its end. */
  readonly #wait: Approve = ({ id, name, args }, { signal }) => {
    if (this.#abandoned) return { approved: false, reason: 'an earlier call was not answered in time.' };
    signal.addEventListener('abort', () => (this.#abandoned ||= this.#pending.has(id)));
    signal.addEventListener('abort', () => this.#pending.delete(id));
    this.#asked.add(id);
    this.#request?.gathering.refresh();
    const call: PendingCall = { id, name, args, needs: 'result' };
    return new Promise<boolean>((resolve) => this.#pending.set(id, { call, wake: () => resolve(true) }));
  };

  #emit(text: string, send: (events: Events) => void): void {
    if (this.#request) return this.#request.events && send(this.#request.events);
    if ((this.#backlogBytes += text.length + EVENT_OVERHEAD_BYTES) <= BACKLOG_BYTES) this.#backlog.push(send);
  }
}
