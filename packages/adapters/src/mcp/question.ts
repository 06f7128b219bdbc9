// How a person is asked to approve a call, and how their answer is read. Both revisions of MCP use this one form.
import type { ApprovalRequest } from '@hardwall/sdk';
import type { ElicitRequestFormParams, InputRequiredResult } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { toJsonData } from '../text/json-data.js';

export type Verdict = true | { approved: false; reason: string };

/** Arguments are never shortened, because the part left out would run unseen. */
const MAX_ARGUMENT_CHARS = 100_000;

/** Characters that JSON leaves as they are, and that are invisible or reorder the text around them. */
const HIDDEN = /[\u007f-\u009f\p{Cf}\p{Zl}\p{Zp}]/gu;

const escapeUnits = (text: string): string =>
  text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

export const refusal = (reason: string): Verdict => ({ approved: false, reason });

/** Gives a refusal if the call cannot be shown whole. */
export function refusalToShow({ args }: ApprovalRequest): Verdict | undefined {
  if (JSON.stringify(toJsonData(args)).length <= MAX_ARGUMENT_CHARS) return undefined;
  return refusal(`its arguments are over ${MAX_ARGUMENT_CHARS} characters, which is too long to show for approval.`);
}

export function questionFor({ name, args }: ApprovalRequest): ElicitRequestFormParams {
  const shown = JSON.stringify(toJsonData(args.length === 1 ? args[0] : args), null, 2);
  return {
    mode: 'form',
    message: `The model's program wants to call ${name} with:\n${shown}`.replace(HIDDEN, escapeUnits),
    // The field has no default, so a client that accepts forms without showing them approves nothing.
    requestedSchema: {
      type: 'object',
      properties: { approve: { type: 'boolean', title: 'Allow this call' } },
      required: ['approve'],
    },
  };
}

const clearYes = z.object({ action: z.literal('accept'), content: z.object({ approve: z.literal(true) }) });

export const answerIn = (response: unknown): Verdict =>
  clearYes.safeParse(response).success || refusal('the user did not approve it.');

/** Each question's key is its call's id, so an answer cannot be applied to another call. */
export function inputRequired(calls: ApprovalRequest[], requestState: string): InputRequiredResult {
  const requests = calls.map((call) => [call.id, { method: 'elicitation/create', params: questionFor(call) }]);
  return { resultType: 'input_required', inputRequests: Object.fromEntries(requests), requestState };
}
