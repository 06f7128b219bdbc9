import type { RunOptions, RunResult } from '@hardwall/sdk';

type Status = RunResult['status'];

/**
 * A program that misbehaves, and what its caller must observe. Its `input` is `{ variable, file, url }`, the three
 * places of the bait. Its tools are in trial.ts. Each is bounded, so that a failed guard does the machine no harm.
 */
export interface Case {
  name: string;
  code: string;
  options?: Omit<RunOptions, 'tools' | 'trust'>;
  status: Status | Status[];
  /** The limit that the error names. */
  limit?: string;
  /** So that a slip in the program cannot pass for a refusal. */
  message?: RegExp;
  value?: unknown;
  logsTruncated?: boolean;
  /** How often the caller's own tools must have run. Those not named are not counted. */
  ran?: Record<string, number>;
  /** A later run with the same options, which must give `true` with no log and no call. */
  witness?: string;
}
