// What the lifecycle and the dispatcher ask of a durable run's journal, which is in durable/.

import type { Replay, Step } from '@hardwall/protocol';
import type { LogEntry } from '@hardwall/protocol/records';
import type { RunControl } from '../lifecycle/control.js';
import type { Placement } from '../lifecycle/result.js';
import type { ApprovalAnswer } from '../options/callbacks.js';
import type { ToolTable } from '../tools/table.js';
import type { GuestCall } from './relay.js';

/** The runner's side of a durable run. A daemon has only this, and passes the steps on to its client's journal. */
export interface Recording {
  replay: Replay;
  step(step: Step): void;
}

export interface Journal extends Recording {
  runId: string;
  /** The tools with which the run began. */
  table: ToolTable;
  /** Gives the journal the means to stop the run. */
  open(control: RunControl): void;
  placed(placement: Placement): void;
  /** Gives false for an entry that an earlier attempt has given already. */
  log(entry: LogEntry): boolean;
  /** Calls must be entered in the order that the guest made them. */
  enter(call: GuestCall, name: string): JournalCall;
  /** Resolves when all that has been written so far is in the store, or cannot be. */
  committed(): Promise<void>;
  /** Resolves when the tools that have been started have returned, and their results are recorded. */
  toolsReturned(): Promise<void>;
}

/** One call in the journal. Its methods throw a CallParked where the call has to wait for an answer. */
export interface JournalCall {
  /** It is set by `keepArguments`, in this attempt or an earlier one. */
  readonly id: string | undefined;
  /** Gives the recorded reply if there is one. Otherwise it waits for the replay to end, serves the call and records it. */
  settle(serve: () => Promise<unknown>, hasEnded: () => boolean): Promise<unknown>;
  /** Gives, or throws, the outcome that the caller has supplied for a call that waits for a result or a review. */
  suppliedOutcome(): { value: unknown } | undefined;
  /** Records the arguments or, if that was done before, gives those which were recorded. */
  keepArguments(validated: unknown[], guests: () => unknown[]): unknown[];
  /** If it is false, recorded arguments deserve no more trust than a guest's. */
  readonly trustsStore: boolean;
  /** Corrects what the tool's definition says now by what has already happened to the call. */
  needsApproval(byDefinition: boolean): boolean;
  /** The caller's answer to the request for approval, if there is one. */
  readonly approval: ApprovalAnswer | undefined;
  wait(needs: 'approval' | 'result'): never;
  /** Resolves when the store has the fact that the call is starting. */
  begin(readOnly: boolean): Promise<void>;
}
