// Chooses how a request's client is asked for approvals.
import type { Approve, Sandbox } from '@hardwall/sdk';
import type {
  CallToolResult,
  ClientCapabilities,
  InputRequiredResult,
  McpServer,
  ServerContext,
} from '@modelcontextprotocol/server';
import { NO_TIMEOUT } from './client-tools.js';
import { answerIn, questionFor, refusal, refusalToShow } from './question.js';
import { ticketFor, unknownState } from './request-state.js';
import { runInRounds, type Work } from './waiting-run.js';

/** `app` is the app's own `approve`. MCP has `input_required` from 2026-07-28, and `elicitation` requests before. */
export type Channel = 'app' | 'input_required' | 'elicitation' | 'none';

const CAPABILITIES = 'io.modelcontextprotocol/clientCapabilities';

export function channelOf({ server }: McpServer, { mcpReq }: ServerContext): Channel {
  const perRequest = (mcpReq.envelope as { [CAPABILITIES]?: ClientCapabilities } | undefined)?.[CAPABILITIES];
  const { elicitation } = perRequest ?? server.getClientCapabilities() ?? {};
  // A client that names no mode has forms.
  if (!elicitation || (elicitation.url && !elicitation.form)) return 'none';
  return perRequest ? 'input_required' : 'elicitation';
}

const cannotAsk: Approve = () =>
  refusal('it needs approval, and this MCP client cannot ask its user, as it does not support form elicitation.');

function elicit({ mcpReq }: ServerContext): Approve {
  return async (call, { signal }) =>
    refusalToShow(call) ?? answerIn(await mcpReq.elicitInput(questionFor(call), { signal, timeout: NO_TIMEOUT }));
}

/** Does the work without pausing it. `request` is the tool's input, which each round must repeat. */
export async function withApprovals(
  sandbox: Sandbox,
  { channel, context, request }: { channel: Channel; context: ServerContext; request: unknown },
  work: Work,
): Promise<CallToolResult | InputRequiredResult> {
  const { mcpReq } = context;
  if (channel === 'input_required') return runInRounds(sandbox, ticketFor(context, request), mcpReq, work);
  // To start afresh would repeat the effects of the run that the client means to continue.
  if (mcpReq.requestState() !== undefined) return unknownState();
  const { signal } = mcpReq;
  if (channel === 'app') return work({ signal });
  return work({ signal, approve: channel === 'elicitation' ? elicit(context) : cannotAsk });
}
