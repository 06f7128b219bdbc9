import type { Tools } from '@hardwall/sdk';
import type { ResolvedPolicy } from '../daemon/policy.js';
import type { Identity } from '../daemon/service.js';
import type { ClientRelay } from '../socket/client-relay.js';
import type { ToolNames } from '../wire/operations.js';

/** What an operation may ask of the connection that it came over. */
export interface Client {
  /** The connection's requests in progress, by id. */
  relays: ReadonlyMap<number, ClientRelay>;
  /** Makes a session end when the connection does. */
  closeOnDisconnect(session: string): void;
  leave(): Promise<void>;
}

/** One admitted request from a WebSocket. */
export interface ClientRequest {
  client: Client;
  executor: Identity['executor'];
  store: Identity['store'];
  policy: ResolvedPolicy;
  relay: ClientRelay;
  data: unknown[];
}

/** Stands for a function in the client's process. It is never called, because the relay forwards its calls. */
export function clientFunction(): never {
  throw new Error('This function is in the client.');
}

export const clientTools = (names: ToolNames): Tools =>
  Object.fromEntries(names.map(([key, members]) => [key, members ? clientTools(members) : clientFunction]));
