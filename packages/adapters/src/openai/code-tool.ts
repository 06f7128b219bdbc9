import type { Sandbox } from '@hardwall/sdk';
import { effectiveOptions } from '@hardwall/sdk/internal';
import { tool, type Tool } from '@openai/agents';
import { checkOptions, codeDescription, codeInput, runOrThrow, type CodeOptions } from '../code-tool.js';

export interface CodeToolOptions extends CodeOptions {
  /** The tool's name. Default `run_code`. */
  name?: string;
  /** Replaces the introduction in the tool's description. What the code can use and call still follows it. */
  description?: string;
}

/** Creates a function tool for the OpenAI Agents SDK that runs the model's code. */
export function codeTool<Context = unknown>(sandbox: Sandbox, options: CodeToolOptions = {}): Tool<Context> {
  const { name = 'run_code', description, ...runOptions } = options;
  checkOptions(runOptions);
  return tool<typeof codeInput, Context>({
    name,
    description: codeDescription(effectiveOptions(sandbox, runOptions), description),
    parameters: codeInput,
    execute: ({ code }, _context, details) => runOrThrow(sandbox, code, { ...runOptions, signal: details?.signal }),
    // By default the SDK tells the model only that something went wrong.
    errorFunction: (_context, error) => (error instanceof Error ? error.message : String(error)),
  });
}
