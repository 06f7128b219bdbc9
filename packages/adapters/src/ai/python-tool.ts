import { HardwallError, type Sandbox } from '@hardwall/sdk';
import { tool, type Tool, type ToolExecutionOptions, type ToolSet } from 'ai';
import {
  checkPython,
  conversationOf,
  HOW_TO_WRITE_PYTHON,
  pythonDescription,
  pythonInput,
} from '../python/python-tool.js';
import {
  runCellForModel,
  type ConversationId,
  type PythonCodeOptions,
  type PythonOutput,
} from '../python/python-tool.js';
import type { AnyOptions, CallableTools, CodeToolOptions } from './code-tool.js';
import { innerTools } from './inner-tools.js';

type Shared = 'tools' | 'toolApproval' | 'toolsContext' | 'runtimeContext' | 'description';

/** `tools` and the settings that go with them are as for `codeTool`, but may be left out. */
export type PythonToolOptions<TOOLS = CallableTools, RUNTIME_CONTEXT = unknown> = Omit<PythonCodeOptions, 'tools'> &
  Partial<Pick<AnyOptions<TOOLS, RUNTIME_CONTEXT>, Shared>> & {
    conversation: ConversationId<ToolExecutionOptions<unknown>>;
  };

/** Creates an AI SDK tool that runs the model's Python, with an interpreter for each conversation. */
export function pythonTool<TOOLS extends CallableTools, RUNTIME_CONTEXT = unknown>(
  sandbox: Sandbox,
  given: PythonToolOptions<TOOLS, RUNTIME_CONTEXT>,
): Tool<{ code: string }, PythonOutput> {
  const settings = (given ?? {}) as Omit<PythonToolOptions, Shared> & Partial<Pick<CodeToolOptions<ToolSet>, Shared>>;
  const { conversation, tools, toolApproval, toolsContext = {}, runtimeContext, description, ...options } = settings;
  if (typeof conversation !== 'function') conversationOf(conversation, undefined as never);
  if (tools && (!toolApproval || !['object', 'function'].includes(typeof toolApproval))) {
    const message = 'with `tools`, pythonTool() needs `toolApproval`: the setting that you give generateText, or {}.';
    throw new HardwallError('INVALID_OPTIONS', message);
  }
  checkPython(options);
  const app = { tools: tools ?? {}, toolsContext, runtimeContext, toolApproval: toolApproval ?? {} };
  const described = { ...options, tools: tools && innerTools(app, { toolCallId: '', messages: [] }) };

  return tool({
    description: pythonDescription(sandbox, described, description ?? HOW_TO_WRITE_PYTHON),
    inputSchema: pythonInput,
    execute({ code }, outer): Promise<PythonOutput> {
      const bound = { ...options, tools: tools && innerTools(app, outer), signal: outer.abortSignal };
      return runCellForModel(
        sandbox,
        JSON.stringify([conversationOf(conversation, outer), options.image]),
        code,
        bound,
      );
    },
    toModelOutput({ output: { text, images, failed } }) {
      if (images.length === 0) return { type: failed ? 'error-text' : 'text', value: text };
      const files = images.map(
        ({ mimeType, data }) => ({ type: 'file', mediaType: mimeType, data: { type: 'data', data } }) as const,
      );
      return { type: 'content', value: [{ type: 'text', text }, ...files] };
    },
  });
}
