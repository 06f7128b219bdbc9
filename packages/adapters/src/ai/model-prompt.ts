import type { LanguageModelMiddleware } from 'ai';
import { askedBy, pauseIn, resumedBy } from './history.js';

type Prompt = Parameters<NonNullable<LanguageModelMiddleware['transformParams']>>[0]['params']['prompt'];
type Part = Exclude<Prompt[number]['content'], string>[number];
type Output = Extract<Part, { type: 'tool-result' }>['output'];

/** Joins the outputs of a run's start and of each resumption into the one that an unbroken run would have given. */
function wholeOutput(outputs: Output[]): Output {
  const last = outputs.at(-1)!;
  const text = pauseIn(last)?.text ?? (last.type === 'text' || last.type === 'error-text' ? last.value : undefined);
  if (text === undefined) return last;
  const logs = outputs.slice(0, -1).flatMap((output) => pauseIn(output)?.logs || []);
  return { type: last.type === 'error-text' ? last.type : 'text', value: [...logs, text].join('\n\n') };
}

/** Removes the calls that the model never made, which a provider could reject. It sees its own call and the outcome. */
export function promptForModel(prompt: Prompt, toolNames: string[]): Prompt {
  const ours = new Set<string>();
  const outputs = new Map<string | undefined, Output[]>();
  const runOf = (part: Extract<Part, { type: 'tool-result' }>): string | undefined =>
    toolNames.includes(part.toolName) ? (resumedBy(part.toolCallId) ?? pauseIn(part.output)?.runId) : undefined;

  for (const part of prompt.flatMap(({ content }): Part[] => (typeof content === 'string' ? [] : content))) {
    if (part.type === 'tool-call' && (askedBy(part) || resumedBy(part.toolCallId))) ours.add(part.toolCallId);
    if (part.type !== 'tool-result') continue;
    const runId = runOf(part);
    if (runId) outputs.set(runId, [...(outputs.get(runId) ?? []), part.output]);
  }

  function rewrite(part: Part): Part[] {
    if ('approvalId' in part ? ours.has(part.approvalId) : 'toolCallId' in part && ours.has(part.toolCallId)) return [];
    const all = part.type === 'tool-result' && outputs.get(runOf(part));
    return [all ? { ...part, output: wholeOutput(all) } : part];
  }
  return prompt.flatMap((message) => {
    if (message.role === 'system' || message.role === 'user') return [message];
    const content = message.content.flatMap(rewrite);
    return content.length > 0 ? [{ ...message, content } as Prompt[number]] : [];
  });
}
