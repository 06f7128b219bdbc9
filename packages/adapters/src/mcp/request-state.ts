import { createHmac, randomBytes } from 'node:crypto';
import type { CallToolResult, ServerContext } from '@modelcontextprotocol/server';

/** What links the rounds of one `input_required` exchange. */
export interface Ticket {
  /** The `requestState`. It is a random secret and holds no data, so there is nothing in it to read or alter. */
  state: string;
  /** The id under which the run is kept. It does not reveal the secret, so it is safe in a log. */
  id: string;
  isRetry: boolean;
}

/**
 * The id is derived from the secret, the request and the OAuth client. So a state that is made up, or that comes with
 * another program or from another client, names no run. This needs no key, and works in any process with the store.
 */
export function ticketFor({ mcpReq, http }: ServerContext, request: unknown): Ticket {
  const given = mcpReq.requestState();
  const state = given === undefined ? `hardwall.${randomBytes(32).toString('base64url')}` : String(given);
  const bound = JSON.stringify([request, http?.authInfo?.clientId]);
  const id = `mcp-${createHmac('sha256', state).update(bound).digest('hex').slice(0, 32)}`;
  return { state, id, isRetry: given !== undefined };
}

const text =
  'The requestState is not for this request, or its run has ended or expired, so the answers were not used. The ' +
  "run's earlier calls may have taken effect: check before you run it again.";

export const unknownState = (): CallToolResult => ({ content: [{ type: 'text', text }], isError: true });
