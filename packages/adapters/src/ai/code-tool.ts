import { HardwallError, type Sandbox } from '@hardwall/sdk';
import { effectiveOptions } from '@hardwall/sdk/internal';
import { tool, type Tool, type ToolApprovalConfiguration, type ToolSet } from 'ai';
import { checkOptions, codeDescription, codeInput, runOrThrow, type CodeOptions } from '../code-tool.js';
import { approveInner, innerTools } from './inner-tools.js';

export interface CodeToolOptions<TOOLS extends ToolSet, RUNTIME_CONTEXT = unknown> extends Omit<CodeOptions, 'tools'> {
  /** The AI SDK tools that the code may call. */
  tools: TOOLS;
  /**
   * The `toolApproval` setting that you give `generateText` for these tools, or `{}`. The AI SDK does not pass it on to
   * a tool, so without it code could make calls that the model would need approval for. Your `approve` is called
   * whenever the setting says 'user-approval'.
   */
  toolApproval: ToolApprovalConfiguration<NoInfer<TOOLS>, RUNTIME_CONTEXT>;
  /** This and `runtimeContext` are the same as in `generateText`. Repeat them here, since it does not pass them on. */
  toolsContext?: { [name in keyof TOOLS]?: unknown };
  runtimeContext?: RUNTIME_CONTEXT;
  /** Replaces the introduction in the tool's description. What the code can use and call still follows it. */
  description?: string;
}

/** Creates an AI SDK tool that runs the model's code. That code can call your other tools. */
export function codeTool<TOOLS extends ToolSet, RUNTIME_CONTEXT = unknown>(
  sandbox: Sandbox,
  options: CodeToolOptions<TOOLS, RUNTIME_CONTEXT>,
): Tool<{ code: string }, string> {
  const { tools = {}, toolApproval, toolsContext = {}, runtimeContext, description, approve, ...runOptions } = options;
  if (!toolApproval || !['object', 'function'].includes(typeof toolApproval)) {
    throw new HardwallError(
      'INVALID_OPTIONS',
      'codeTool() needs `toolApproval`: the setting that you give generateText for these tools, or {} if you have none.',
    );
  }
  checkOptions({ ...runOptions, approve });
  const app = {
    tools,
    toolsContext,
    runtimeContext,
    toolApproval: toolApproval as ToolApprovalConfiguration<ToolSet, unknown>,
  };

  const described = { ...runOptions, tools: innerTools(app, { toolCallId: '', messages: [] }) };

  return tool({
    description: codeDescription(effectiveOptions(sandbox, described), description),
    inputSchema: codeInput,
    execute: ({ code }, outer) =>
      runOrThrow(sandbox, code, {
        ...runOptions,
        tools: innerTools(app, outer),
        approve: approveInner(approve),
        signal: outer.abortSignal,
      }),
  });
}
