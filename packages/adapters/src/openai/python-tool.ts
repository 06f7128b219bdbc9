import type { Sandbox } from '@hardwall/sdk';
import { tool, type RunContext, type Tool } from '@openai/agents';
import {
  checkPython,
  conversationOf,
  HOW_TO_WRITE_PYTHON,
  pythonDescription,
  pythonInput,
} from '../python/python-tool.js';
import { runCellForModel, type ConversationId, type PythonCodeOptions } from '../python/python-tool.js';

export interface PythonToolOptions<Context = unknown> extends PythonCodeOptions {
  conversation: ConversationId<RunContext<Context>>;
  /** The tool's name. Default `run_python`. */
  name?: string;
  /** Replaces the introduction in the tool's description. The files and the tools still follow it. */
  description?: string;
}

/** Creates a function tool for the OpenAI Agents SDK that runs the model's Python, with an interpreter for each conversation. */
export function pythonTool<Context = unknown>(sandbox: Sandbox, given: PythonToolOptions<Context>): Tool<Context> {
  const { conversation, name = 'run_python', description = HOW_TO_WRITE_PYTHON, ...options } = given ?? {};
  if (typeof conversation !== 'function') conversationOf(conversation, undefined as never);
  checkPython(options);
  return tool<typeof pythonInput, Context, unknown>({
    name,
    description: pythonDescription(sandbox, options, description),
    parameters: pythonInput,
    // Only the app's own `conversation` can throw, and that is for the app to hear of.
    errorFunction: null,
    async execute({ code }, context, details) {
      const key = JSON.stringify([conversationOf(conversation, context!), options.image]);
      const { text, images } = await runCellForModel(sandbox, key, code, { ...options, signal: details?.signal });
      const pictures = images.map(({ mimeType, data }) => ({
        type: 'image',
        image: `data:${mimeType};base64,${data}`,
      }));
      return pictures.length > 0 ? [{ type: 'text', text }, ...pictures] : text;
    },
  });
}
