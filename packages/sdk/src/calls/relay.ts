import type { Encoded } from '@hardwall/protocol';
import type { PackageSource } from '../npm/source.js';
import type { ToolEntry } from '../tools/table.js';
import type { ApprovalPause } from './approval.js';

/** A tool call or a fetch that a guest has made. */
export interface GuestCall {
  service: 'tool' | 'fetch';
  name: string;
  /** Resolves when the arguments have been decoded. It is absent if there is nothing to wait for. */
  ready?: Promise<void> | undefined;
  /** Throws if the arguments were too large or malformed. */
  readArgs(): unknown[];
  /** The arguments as they came, if that was in the codec's form. A relay forwards these once they have been checked. */
  encodedArgs?: Encoded | undefined;
  /** Aborted if the guest gives up a fetch. */
  cancel?: AbortSignal | undefined;
  /** Present for a container's request to its proxy, which has applied the rules and streams the bodies itself. */
  proxied?: { refusal: string | undefined; invoke: NonNullable<ToolEntry['invoke']> } | undefined;
}

/** In a daemon, forwards a run's calls to the client that has the tools. That client validates and approves them. */
export interface Relay extends PackageSource {
  /** Gives the relay the means to pause the run while its client waits for approval. */
  open(pause: ApprovalPause<string | undefined>): void;
  forward(call: GuestCall): Promise<unknown>;
  /** Says that a value from `forward` has gone to the runner, and so no longer takes memory here. */
  delivered(value: unknown): void;
  close(reason: () => Error): void;
}
