// How a paused run appears in the AI SDK's messages. They may come from a browser, so nothing here is authority.
import { randomUUID } from 'node:crypto';
import type { ModelMessage } from 'ai';
import type { Decision, Question } from '../approvals.js';

/** What a durable `codeTool` gives, in place of text, when its program waits for approval. */
export interface PausedOutput {
  status: 'paused';
  runId: string;
  pending: Question[];
  /** What the model reads if nobody answers. */
  text: string;
  /** What the program has logged since it last paused. */
  logs: string;
}

type Part = Exclude<ModelMessage['content'], string>[number];

export const partsOf = (messages: ModelMessage[]): Part[] =>
  messages.flatMap(({ content }): Part[] => (typeof content === 'string' ? [] : content));

/** The call of the code tool that resumes a run has the run's id in its own. */
export const resumeCallId = (runId: string): string => `hardwall-resume_${runId}_${randomUUID()}`;
export const resumedBy = (toolCallId: string): string | undefined =>
  /^hardwall-resume_(.+)_[^_]+$/.exec(toolCallId)?.[1];

/** Gives the run that a tool call was made from, if it is one that we put to a person. */
export const askedBy = (call: { providerOptions?: Record<string, Record<string, unknown>> | undefined }): unknown =>
  call.providerOptions?.hardwall?.runId;

/** A program's own value is always text, so it cannot pass for a pause. */
export function pauseIn(output: { type: string; value?: unknown }): PausedOutput | undefined {
  const value = output.type === 'json' ? (output.value as PausedOutput | null) : undefined;
  return value?.status === 'paused' && Array.isArray(value.pending) ? value : undefined;
}

/** Gives the first response to the latest request for each of a run's calls. */
export function decisionsFor(runId: string, messages: ModelMessage[]): Decision[] {
  const open = new Map<string, Question>();
  const decisions = new Map<string, Decision>();
  for (const part of partsOf(messages)) {
    if (part.type === 'tool-call' && askedBy(part) === runId) {
      open.set(part.toolCallId, { id: part.toolCallId, name: part.toolName, input: part.input });
      decisions.delete(part.toolCallId);
    } else if (part.type === 'tool-approval-response' && open.has(part.approvalId)) {
      const { approvalId, approved, reason } = part;
      decisions.set(approvalId, { ...open.get(approvalId)!, approved, reason });
      open.delete(approvalId);
    }
  }
  return [...decisions.values()];
}

export interface WaitingRun extends PausedOutput {
  /** The call of the code tool that paused. */
  call: { toolName: string; input: unknown };
  asked: boolean;
}

/** Gives the runs that are paused. One from before the user's last message has been passed over, and is left alone. */
export function waitingRuns(messages: ModelMessage[], toolNames: string[]): WaitingRun[] {
  const inputs = new Map<string, unknown>();
  const runs = new Map<unknown, WaitingRun>();
  for (const part of partsOf(messages.slice(messages.findLastIndex(({ role }) => role === 'user') + 1))) {
    if (part.type === 'tool-call') {
      inputs.set(part.toolCallId, part.input);
      const run = runs.get(askedBy(part));
      if (run) run.asked = true;
    } else if (part.type === 'tool-result' && toolNames.includes(part.toolName)) {
      runs.delete(resumedBy(part.toolCallId));
      const pause = pauseIn(part.output);
      const call = { toolName: part.toolName, input: inputs.get(part.toolCallId) };
      if (pause) runs.set(pause.runId, { ...pause, call, asked: false });
    }
  }
  return [...runs.values()];
}
