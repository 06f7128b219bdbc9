import type { Answer, DurableResult, PendingCall, Sandbox } from '@hardwall/sdk';
import type { CallToolResult, InputRequiredResult, ServerContext } from '@modelcontextprotocol/server';
import { withCalls } from '../approvals.js';
import type { CodeOptions } from '../code-tool.js';
import { rejectionToText, resultToText, type TextOptions } from '../text/result.js';
import { withApprovals, type Channel } from './approvals.js';
import { answerIn, inputRequired, refusalToShow } from './question.js';
import { ticketFor, unknownState } from './request-state.js';

type Options = CodeOptions & { durable?: boolean | undefined };
type Reply = CallToolResult | InputRequiredResult;

const reply = (text: string, isError: boolean): CallToolResult => ({ content: [{ type: 'text', text }], isError });

const resultReply = (result: Parameters<typeof resultToText>[0], options: TextOptions): CallToolResult =>
  reply(resultToText(result, options), result.status !== 'ok');

const approvalsIn = (pending: PendingCall[]): PendingCall[] => pending.filter(({ needs }) => needs === 'approval');

/** The client answers only what it can have been asked. It cannot supply a result, or have a call retried. */
function answersIn(responses: Record<string, unknown>, pending: PendingCall[]): Record<string, Answer> {
  const answered = approvalsIn(pending).filter(({ id }) => Object.hasOwn(responses, id));
  return Object.fromEntries(answered.map((call) => [call.id, refusalToShow(call) ?? answerIn(responses[call.id])]));
}

/** One round of a durable run. Between rounds it is only in the store, so any process can take the next. */
async function durableRound(sandbox: Sandbox, code: string, given: Options, context: ServerContext): Promise<Reply> {
  const { maxChars, ...options } = given;
  const { signal, inputResponses = {} } = context.mcpReq;
  const { id: runId, state, isRetry } = ticketFor(context, { code });
  const { tools, check, fetch, packages, trust, limits, onLog, onEvent } = options;
  const resume = (answers: Record<string, Answer>): Promise<DurableResult> =>
    sandbox.resume(runId, { tools, check, fetch, packages, trust, limits, onLog, onEvent, signal, answers });

  let result: DurableResult;
  if (isRetry) {
    const stored = await sandbox.runs.get(runId);
    if (!stored) return unknownState();
    result = await resume(answersIn(inputResponses, stored.pending)).catch((error: unknown) => {
      throw withCalls(error, stored);
    });
  } else {
    result = await sandbox.run(code, { ...options, durable: true, runId, signal });
  }
  while (result.status === 'paused') {
    const calls = approvalsIn(result.pending);
    if (calls.length === 0) break;
    const tooLong = calls.filter(refusalToShow);
    if (tooLong.length === 0) return inputRequired(calls, state);
    result = await resume(Object.fromEntries(tooLong.map((call) => [call.id, refusalToShow(call)!])));
  }
  return resultReply(result, { code, maxChars });
}

/** Serves one request for `run_code`. It never rejects, because the model must learn which calls took effect. */
export function runCode(
  sandbox: Sandbox,
  code: string,
  given: Options,
  { channel, context }: { channel: Channel; context: ServerContext },
): Promise<Reply> {
  const { maxChars, durable = false, ...options } = given;
  const failed = (error: unknown): CallToolResult => reply(rejectionToText(error, { maxChars }), true);
  if (durable && channel === 'input_required') return durableRound(sandbox, code, given, context).catch(failed);
  return withApprovals(sandbox, { channel, context, request: { code } }, async (asking) => {
    try {
      const result = await sandbox.run(code, { ...options, ...asking, durable });
      return resultReply(result, { code, maxChars });
    } catch (error) {
      return failed(error);
    }
  });
}
