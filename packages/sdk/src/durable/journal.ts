import { crc32 } from 'node:zlib';
import { HardwallError, toCallFailure, type LogEntry, type Replay, type Step } from '@hardwall/protocol';
import type { Journal, JournalCall } from '../calls/journal.js';
import type { GuestCall } from '../calls/relay.js';
import type { RunControl } from '../lifecycle/control.js';
import { failure } from '../lifecycle/failures.js';
import type { Placement, Tier } from '../lifecycle/result.js';
import type { ToolTable } from '../tools/table.js';
import { DurableCall, type CallContext } from './call.js';
import type { Entry } from './entries.js';
import type { HeldRun } from './held-run.js';
import { digestOf } from './history.js';

/** Steps are gathered into one entry, so that each does not cost a frame. */
const STEPS_PER_ENTRY = 1024;

export function diverged(runId: string, why: string): HardwallError {
  const message =
    `the run ${JSON.stringify(runId)} took another course when it was replayed: ${why} It was stopped before any new ` +
    'effect, and is unchanged. Resume it with the Node, Hardwall and packages that started it, or delete it.';
  return new HardwallError('RUN_DIVERGED', message, { runId });
}

/** One attempt at a durable run. It checks the replay against what was recorded, and then records what follows. */
export class RunJournal implements Journal, CallContext {
  readonly runId: string;
  readonly replay: Replay;
  readonly table: ToolTable;
  readonly settings: CallContext['settings'];
  readonly running = new Set<Promise<unknown>>();
  /** Whether the replay is over, and has matched the recording. Nothing new is done or written until then. */
  live = false;
  readonly whenLive: Promise<void>;
  /** The tier of this attempt, if it is a local one and has begun. */
  tier: Tier | undefined;
  readonly #run: HeldRun;
  readonly #recordedCalls: number;
  readonly #recordedLogs: { count: number; checksum: number };
  readonly #wasPaused: boolean;
  readonly #goLive: () => void;
  readonly #logs = { count: 0, checksum: 0 };
  #control: RunControl | undefined;
  #stoppedBy: HardwallError | undefined;
  #steps: Step[] = [];
  #calls = 0;
  #turnsReplayed = false;

  constructor(run: HeldRun, table: ToolTable, settings: CallContext['settings']) {
    const { runId, header, steps, calls, logs } = run.history;
    this.#run = run;
    this.runId = runId;
    this.replay = { seed: header.seed, steps: [...steps] };
    this.table = table;
    this.settings = settings;
    this.#recordedCalls = calls.length;
    this.#recordedLogs = logs;
    this.#wasPaused = run.history.endsInPause;
    ({ promise: this.whenLive, resolve: this.#goLive } = Promise.withResolvers<void>());
    this.#turnsReplayed = steps.length === 0;
    this.#checkLive();
    run.onLost = (cause) => {
      const { message } = toCallFailure(cause);
      this.stop(cause instanceof HardwallError ? cause : new HardwallError('STORE_UNAVAILABLE', message, { cause }));
    };
  }

  open(control: RunControl): void {
    this.#control = control;
    if (this.#stoppedBy) control.interrupt(this.#stoppedBy);
  }

  stop(error: HardwallError): void {
    this.#stoppedBy ??= error;
    this.#control?.interrupt(error);
  }

  placed({ tier, escalation }: Placement): void {
    this.tier = tier;
    if (escalation && !this.#run.history.escalation) this.append({ type: 'container', escalation });
  }

  step(step: Step): void {
    if (this.#control?.cause) return;
    if (step[0] !== 'live') {
      if (this.#steps.push(step) >= STEPS_PER_ENTRY) this.flush();
    } else if (step[1] < this.#recordedCalls || this.#logs.count < this.#recordedLogs.count) {
      this.#diverge('It made fewer calls, or logged less.');
    } else if (this.#wasPaused && (step[1] > this.#recordedCalls || step[2])) {
      this.#diverge('It went on where it had paused.');
    } else {
      this.#turnsReplayed = true;
      this.#checkLive();
    }
  }

  log({ level, text }: LogEntry): boolean {
    const logs = this.#logs;
    const recorded = this.#recordedLogs;
    logs.checksum = crc32(`${level} ${text}\n`, logs.checksum);
    if (++logs.count === recorded.count && logs.checksum !== recorded.checksum)
      this.#diverge('It logged something else.');
    if (logs.count <= recorded.count) return false;
    if (this.#wasPaused && !this.#turnsReplayed) this.#diverge('It logged more.');
    return this.#turnsReplayed || !this.#wasPaused;
  }

  enter({ service, name: written, encodedArgs }: GuestCall, name: string): JournalCall {
    const { calls } = this.#run.history;
    const position = this.#calls++;
    const digest = digestOf([service, written], encodedArgs);
    if (position >= this.#recordedCalls) this.append({ type: 'call', service, name, digest });
    else if (
      calls[position]!.digest !== digest ||
      calls[position]!.name !== name ||
      calls[position]!.service !== service
    )
      this.#diverge(`Its call number ${position + 1} was to ${calls[position]!.name}, and is now another.`);
    this.#checkLive();
    return new DurableCall(this, position, calls[position]!);
  }

  append(entry: Entry): void {
    this.#run.append(entry);
    const { journalBytes } = this.#run.history.header;
    if (this.#run.bytes <= journalBytes) return;
    const message = `The run's journal is over ${journalBytes} bytes (runs.journalBytes). Pass less data through its calls.`;
    this.#control?.interrupt(failure('output-too-large', 'RangeError', message, 'journalBytes'));
  }

  /** Appends the steps and the count of logs so far. */
  flush(): void {
    if (this.#steps.length > 0) this.append({ type: 'steps', steps: this.#steps.splice(0) });
    if (this.#logs.count > this.#run.history.logs.count) this.append({ type: 'logs', ...this.#logs });
  }

  commit(): Promise<void> {
    this.flush();
    return this.#run.commit();
  }

  committed(): Promise<void> {
    return this.#run.settled();
  }

  async toolsReturned(): Promise<void> {
    while (this.running.size > 0) await Promise.allSettled(this.running);
  }

  #checkLive(): void {
    if (!this.#turnsReplayed || this.#calls < this.#recordedCalls || this.#stoppedBy) return;
    this.live = true;
    this.#goLive();
  }

  #diverge(why: string): void {
    this.stop(diverged(this.runId, why));
  }
}
