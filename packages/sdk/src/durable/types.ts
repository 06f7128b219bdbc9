import type { CallRecord } from '@hardwall/protocol/records';
import type { Placement, Report, RunId, RunResult } from '../lifecycle/result.js';
import type { ApprovalAnswer } from '../options/callbacks.js';
import type { RunOptions } from '../options/types.js';

export interface DurableRunOptions<T = unknown> extends Omit<RunOptions<T>, 'retainHandles'> {
  /** The run is journalled, so that it can pause, and go on later in any process that has the store. */
  durable: boolean;
  /** Starting a run again with the same id goes on with the first, or gives its result. */
  runId?: string | undefined;
}

/** A call that waits for an answer. */
export interface PendingCall {
  /** The key of its answer, and its `callId`. */
  id: string;
  name: string;
  /** The validated arguments. A `tool()` has exactly one. */
  args: unknown[];
  /** `result` is for a tool with no `run`, and `review` for a call that was under way when its process died. */
  needs: 'approval' | 'result' | 'review';
}

export interface PausedResult extends Placement, Omit<Report, 'calls' | 'runId'>, RunId {
  status: 'paused';
  pending: PendingCall[];
  /** Every call of the run so far. */
  calls: (Omit<CallRecord, 'outcome'> & { outcome: CallRecord['outcome'] | 'pending' })[];
}

export type DurableResult<T = unknown> = (RunResult<T> & RunId) | PausedResult;

/** An approval takes the first forms. A result takes `value` or `error`, and a review takes those or `retry`. */
export type Answer = ApprovalAnswer | { value: unknown } | { error: unknown } | { retry: true };

type GivenAgain = 'tools' | 'approve' | 'check' | 'fetch' | 'packages' | 'signal' | 'onLog' | 'onEvent';

/** The run's other options are stored with it. `trust` and `limits` can only make it stricter. */
export interface ResumeOptions<T = unknown> extends Pick<RunOptions<T>, GivenAgain | 'trust' | 'limits'> {
  /** By the `id` of a pending call. */
  answers?: Record<string, Answer> | undefined;
}

export interface RunSummary {
  runId: string;
  /** `running`, `paused`, `interrupted` if its process stopped, or the status with which it ended. */
  status: string;
  createdAt: Date;
  updatedAt: Date;
  expiresAt: Date;
  /** The size of its journal. */
  bytes: number;
}

export interface StoredRun extends RunSummary {
  code: string;
  input: unknown;
  pending: PendingCall[];
  /** Each call with its arguments and, once it has one, its value or error. */
  calls: (PausedResult['calls'][number] & {
    args?: unknown[];
    value?: unknown;
    error?: { name: string; message: string };
  })[];
  /** It is present once the run has ended. */
  result?: RunResult & RunId;
}

/** The durable runs in a sandbox's store. */
export interface Runs {
  /** Gives undefined if there is no such run, or it has expired. */
  get(runId: string): Promise<StoredRun | undefined>;
  /** Newest first. */
  list(): Promise<RunSummary[]>;
  /** Gives false if there was no such run. A run that is under way stops before its next effect. */
  delete(runId: string): Promise<boolean>;
}
