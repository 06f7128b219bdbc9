import type { CallRecord, LogEntry, RunError } from '@hardwall/protocol/records';

export type Tier = 'isolate' | 'container';
export type Escalation = 'trust' | 'limits' | 'route' | 'crash';

/** Later releases may add statuses. */
export type FailureStatus =
  'error' | 'timeout' | 'out-of-memory' | 'output-too-large' | 'check-failed' | 'cancelled' | 'policy-violation';

export interface Failed {
  status: FailureStatus;
  error: RunError;
}

export type Outcome<T = unknown> = { status: 'ok'; value: T } | Failed;

export interface Usage {
  /** The time on the run's clock, which does not count queueing or waiting for approval. */
  wallMs: number;
  queueMs: number;
  /** Absent when the runner was killed before it could report it. */
  cpuMs?: number;
  /** The isolate's heap and buffers when the run ended. Absent when the isolate was stopped. */
  memoryBytes?: number;
}

export interface Placement {
  tier: Tier;
  /** Why the run went to a container. */
  escalation?: Escalation;
}

export interface Report {
  logs: LogEntry[];
  logsTruncated: boolean;
  /** The tool calls and fetches that the program made. Read them before a retry, since each may have had an effect. */
  calls: CallRecord[];
  usage: Usage;
  /** Names the run in its events. Every result from a sandbox has it. */
  runId?: string;
}

export interface RunId {
  runId: string;
}

export interface OutputFiles {
  /** What `outputs` matched, by path. It is present whenever the run was given `files` or `outputs`. */
  files: Record<string, Uint8Array>;
}

export type RunResult<T = unknown> = Placement & Report & Partial<OutputFiles> & Outcome<T>;

/** What `retainHandles` adds to a result. */
export interface Handles {
  /** Names the isolate for `sandbox.invoke`. */
  executionId: string;
  /** Ends the isolate. It is safe to call this more than once. */
  release(): Promise<void>;
}
