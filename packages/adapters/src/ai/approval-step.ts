// The AI SDK asks for approval only of a call that comes from a model, and never once a tool has started. So while a
// run is paused, we take the model's turn: once to put the waiting calls to the person, and once to resume the run.
import { HardwallError } from '@hardwall/sdk';
import {
  simulateStreamingMiddleware,
  wrapLanguageModel,
  type LanguageModel,
  type LanguageModelMiddleware,
  type ModelMessage,
} from 'ai';
import { resumeCallId, waitingRuns, type WaitingRun } from './history.js';
import { promptForModel } from './model-prompt.js';

type Content = Awaited<ReturnType<NonNullable<LanguageModelMiddleware['wrapGenerate']>>>['content'];

let inUse = false;

/** Without `approvalStep`, a paused run would wait for ever with nothing to show why. */
export function warnIfNobodyAsks(): void {
  if (inUse) return;
  process.emitWarning('A durable codeTool() has paused, but nobody will be asked. Add `prepareStep: approvalStep()`.');
}

const answering = (content: Content): LanguageModelMiddleware[] => [
  simulateStreamingMiddleware(),
  {
    wrapGenerate: async () => ({
      content,
      finishReason: { unified: 'tool-calls', raw: undefined },
      usage: {
        inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
        outputTokens: { total: 0, text: 0, reasoning: 0 },
      },
      warnings: [],
    }),
  },
];

/** The SDK never executes a `providerExecuted` call, so a response can take effect only through the stored run. */
const requests = ({ runId, pending }: WaitingRun): Content =>
  pending.flatMap(({ id, name, input }): Content => [
    {
      type: 'tool-call',
      toolCallId: id,
      toolName: name,
      input: JSON.stringify(input),
      providerExecuted: true,
      dynamic: true,
      providerMetadata: { hardwall: { runId } },
    },
    { type: 'tool-approval-request', approvalId: id, toolCallId: id },
  ]);

const resumption = ({ runId, call }: WaitingRun): Content[number] => ({
  type: 'tool-call',
  toolCallId: resumeCallId(runId),
  toolName: call.toolName,
  input: JSON.stringify(call.input),
});

/**
 * Creates the `prepareStep` that a durable `codeTool` needs. It turns each call that waits for approval into the AI
 * SDK's own approval request, and resumes the run when the responses arrive.
 * @param toolNames The keys of your durable code tools in `tools`. Default `['run_code']`.
 */
export function approvalStep(toolNames: string[] = ['run_code']): (step: {
  model: LanguageModel;
  messages: ModelMessage[];
}) => {
  model: LanguageModel;
  activeTools?: never[];
  toolChoice?: 'auto';
} {
  if (!Array.isArray(toolNames)) {
    throw new HardwallError(
      'INVALID_OPTIONS',
      "approvalStep() takes a list of names. Write `prepareStep: approvalStep(['run_code'])`.",
    );
  }
  inUse = true;
  return ({ model, messages }) => {
    if (typeof model === 'string') {
      throw new HardwallError('INVALID_OPTIONS', `approvalStep() needs a model object, such as gateway('${model}').`);
    }
    const wrap = (middleware: LanguageModelMiddleware[]): LanguageModel => wrapLanguageModel({ model, middleware });
    const runs = waitingRuns(messages, toolNames);
    const asked = runs.filter((run) => run.asked);
    if (asked.length > 0) return { model: wrap(answering(asked.map(resumption))), toolChoice: 'auto' };
    // With no tool active, a request is not mistaken for a direct call of a tool that has the same name.
    if (runs.length > 0) return { model: wrap(answering(runs.flatMap(requests))), activeTools: [], toolChoice: 'auto' };
    return {
      model: wrap([
        { transformParams: async ({ params }) => ({ ...params, prompt: promptForModel(params.prompt, toolNames) }) },
      ]),
    };
  };
}
