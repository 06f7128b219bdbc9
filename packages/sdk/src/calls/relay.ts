// The daemon's runs have their tools in a client's process. Their calls are passed on whole, and judged there.

import type { WaitingRoom } from './approval.js';

/** How a run stands aside while a person decides: its clock stops, and its worker leaves the pool. */
export interface Pause {
  room: WaitingRoom;
  begin(): void;
  end(): void;
}

export interface Relay {
  tool(name: string, readArgs: () => unknown[]): Promise<unknown>;
  fetch(readArgs: () => unknown[], cancel: AbortSignal): Promise<unknown>;
  /** A call's value no longer waits for its runner. */
  taken(value: unknown): void;
  close(reason: () => Error): void;
}

export type OpenRelay = (pause: Pause) => Relay;

/** Tools with an `OpenRelay` under this key only give the guest their names. */
export const RELAY: unique symbol = Symbol('relay');
