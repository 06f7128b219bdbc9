import { invalidOptions, toCallFailure, type CallFailure } from '@hardwall/protocol';
import { encodeOption } from '../calls/encoding.js';
import type { ApprovalAnswer } from '../options/callbacks.js';
import type { ToolTable } from '../tools/table.js';
import { needsOf, type History, type RecordedCall } from './history.js';
import type { Answer } from './types.js';

/** An answer that fits its call. It has exactly one of these. */
export interface CheckedAnswer {
  approval?: ApprovalAnswer;
  result?: { value: unknown };
  failure?: CallFailure;
  retry?: true;
}

interface Rules {
  table: ToolTable;
  payloadBytes: number;
  toJSON: boolean | undefined;
}

const FORMS = {
  approval: 'true, false or { approved, reason }',
  result: '{ value } or { error }',
};

async function checkValue(call: RecordedCall, given: unknown, subject: string, rules: Rules): Promise<unknown> {
  if (call.service === 'fetch') throw invalidOptions(`${subject}: a fetch takes { error } or { retry: true }.`);
  const value = await rules.table.entries
    .get(call.name)!
    .checkOutput(given)
    .catch((error: Error) => Promise.reject(invalidOptions(`${subject}: ${error.message}`)));
  encodeOption(value, subject, rules.payloadBytes, rules.toJSON);
  return value;
}

/** Gives nothing for an answer that has been used already, so that sending the same answers twice is harmless. */
async function checkAnswer(call: RecordedCall, answer: Answer, rules: Rules): Promise<CheckedAnswer | undefined> {
  const needs = needsOf(call);
  const subject = `answers.${call.id}`;
  if (typeof answer === 'boolean' || 'approved' in answer) {
    // A daemon's store is not believed that a read-only call was approved, so the approval may be needed again.
    return needs === 'approval' || (!call.reply && call.state === 'reading') ? { approval: answer } : undefined;
  }
  if (needs === undefined) return undefined;
  if (needs === 'approval' || (needs === 'result' && 'retry' in answer)) {
    throw invalidOptions(
      `${subject}: the call to ${call.name} needs ${needs === 'result' ? 'a result' : needs}, so give ${FORMS[needs]}.`,
    );
  }
  if ('retry' in answer) return { retry: true };
  if ('error' in answer) return { failure: toCallFailure(answer.error) };
  return { result: { value: await checkValue(call, answer.value, subject, rules) } };
}

/** Throws before anything is changed if an answer is for no call of this run, or does not fit its call. */
export async function checkAnswers(
  { runId, calls }: History,
  answers: Record<string, Answer> = {},
  rules: Rules,
): Promise<Map<string, CheckedAnswer>> {
  const byId = new Map(calls.map((call) => [call.id, call]));
  const checked = new Map<string, CheckedAnswer>();
  for (const [id, answer] of Object.entries(answers)) {
    const call = byId.get(id);
    if (!call) {
      const [quotedId, quotedRun] = [id.slice(0, 100), runId].map((text) => JSON.stringify(text));
      throw invalidOptions(`answers: the run ${quotedRun} has no call ${quotedId}. Use an id from its \`pending\`.`);
    }
    const usable = await checkAnswer(call, answer, rules);
    if (usable) checked.set(id, usable);
  }
  return checked;
}
