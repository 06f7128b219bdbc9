import type { Sandbox } from '@hardwall/sdk';
import { effectiveOptions } from '@hardwall/sdk/internal';
import { tool, type Tool } from '@openai/agents';
import { z } from 'zod';
import { checkDurable, questionsIn, resumeForModel } from '../approvals.js';
import {
  checkOptions,
  codeDescription,
  codeInput,
  runForModel,
  textOrThrow,
  type CodeOptions,
  type Outcome,
} from '../code-tool.js';

export interface CodeToolOptions extends CodeOptions {
  /** The tool's name. Default `run_code`. */
  name?: string;
  /** Replaces the introduction in the tool's description. What the code can use and call still follows it. */
  description?: string;
  /** A call that needs approval pauses the program, and the model's request to go on is an interruption. */
  durable?: boolean;
}

// The SDK interrupts only before a call that the model makes. So the model has to ask for each waiting call.
const durableInput = z.object({
  code: codeInput.shape.code.nullable(),
  approval: z
    .object({ runId: z.string(), callId: z.string(), tool: z.string(), arguments: z.string() })
    .nullable()
    .describe('Null, unless a paused run gave you this to copy'),
});

function withRequests(outcome: Outcome): string {
  const waiting = questionsIn(outcome);
  if (!waiting) return textOrThrow(outcome);
  const requests = waiting.questions.map(({ id, name, input }) => {
    const approval = { runId: waiting.runId, callId: id, tool: name, arguments: JSON.stringify(input) };
    return JSON.stringify({ code: null, approval });
  });
  return [
    `${outcome.text}\n\nTo ask for approval and go on, call this tool with exactly each of these:`,
    ...requests,
  ].join('\n');
}

/** Text that is not JSON matches no call, so the model is given the request again. */
function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Creates a function tool for the OpenAI Agents SDK that runs the model's code. */
export function codeTool<Context = unknown>(sandbox: Sandbox, options: CodeToolOptions = {}): Tool<Context> {
  const { name = 'run_code', description, durable = false, ...runOptions } = options;
  checkDurable(durable);
  checkOptions(runOptions);
  const common = {
    name,
    description: codeDescription(effectiveOptions(sandbox, runOptions), description),
    // By default the SDK tells the model only that something went wrong.
    errorFunction: (_context: unknown, error: unknown) => (error instanceof Error ? error.message : String(error)),
  };
  if (!durable) {
    return tool<typeof codeInput, Context>({
      ...common,
      parameters: codeInput,
      execute: async ({ code }, _context, details) =>
        textOrThrow(await runForModel(sandbox, code, { ...runOptions, signal: details?.signal })),
    });
  }
  return tool<typeof durableInput, Context>({
    ...common,
    parameters: durableInput,
    needsApproval: async (_context, { approval }) => Boolean(approval),
    async execute({ code, approval }, _context, details) {
      const bound = { ...runOptions, signal: details?.signal };
      if (approval) {
        const decision = {
          id: approval.callId,
          name: approval.tool,
          input: parsed(approval.arguments),
          approved: true,
        };
        return withRequests(await resumeForModel(sandbox, approval.runId, [decision], bound));
      }
      if (code === null) throw new Error('Give either `code` or `approval`.');
      return withRequests(await runForModel(sandbox, code, { ...bound, durable }));
    },
  });
}
