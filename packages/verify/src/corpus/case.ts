import type { RunOptions, RunResult } from '@hardwall/sdk';

type Status = RunResult['status'];

/**
 * One misbehaving program, and what its caller must observe.
 *
 * The program's `input` is `{ variable, file, url }`, which names the three places that hold the canary's secret. Its
 * tools are in counting-tools.ts. Every program is bounded, so that it cannot harm the machine if a guard fails.
 */
export interface Case {
  name: string;
  code: string;
  options?: Omit<RunOptions, 'tools' | 'trust'>;
  status: Status | Status[];
  /** The name of the limit that the error must report. */
  limit?: string;
  /** What the error message must match, so that a bug in the program is not mistaken for the sandbox refusing it. */
  message?: RegExp | undefined;
  value?: unknown;
  logsTruncated?: boolean;
  /** How many times each of these tools must have run. Tools that are not named here are not checked. */
  callCounts?: Record<string, number>;
  /**
   * A second program, which runs afterwards with the same options and checks that the first left nothing behind. It
   * must return `true`, with no log entry and no tool call.
   */
  followUp?: string;
  /** What the caller must observe instead, when the case runs again with `node: true`. */
  withNode?: Partial<Case>;
  /** Marks a slow case that is not run again, because the work that it measures is done outside the isolate. */
  once?: true;
}
