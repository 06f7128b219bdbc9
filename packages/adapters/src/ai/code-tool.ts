import { HardwallError, type PausedResult, type Sandbox, type Tool as OwnTool, type Tools } from '@hardwall/sdk';
import { effectiveOptions } from '@hardwall/sdk/internal';
import { tool, type Tool, type ToolApprovalConfiguration, type ToolSet } from 'ai';
import { checkDurable, questionsIn, resumeForModel } from '../approvals.js';
import { checkOptions, codeDescription, codeInput, runForModel, textOrThrow, type CodeOptions } from '../code-tool.js';
import { describeLogs, textBudget } from '../text/result.js';
import { warnIfNobodyAsks } from './approval-step.js';
import { decisionsFor, resumedBy, type PausedOutput } from './history.js';
import { innerTools } from './inner-tools.js';

export type CallableTools = Record<string, ToolSet[string] | OwnTool | Tools>;

/** The tools as `toolApproval` sees them, with the dotted names of those in namespaces. */
type AsToolSet<TOOLS> = { [name in keyof TOOLS]: TOOLS[name] extends ToolSet[string] ? TOOLS[name] : Tool } & {
  [dotted: `${string}.${string}`]: Tool;
};

export interface CodeToolOptions<TOOLS extends ToolSet, RUNTIME_CONTEXT = unknown> extends Omit<CodeOptions, 'tools'> {
  /** The tools that the code may call. */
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

export type AnyOptions<TOOLS, RUNTIME_CONTEXT> = Omit<
  CodeToolOptions<AsToolSet<NoInfer<TOOLS>>, RUNTIME_CONTEXT>,
  'tools'
> & {
  tools: TOOLS;
};

/**
 * `tools` may also hold Hardwall's own `tool()`s, and namespaces. With `durable`, a call that needs approval pauses the
 * program, and the AI SDK then needs `prepareStep: approvalStep()`.
 */
export function codeTool<TOOLS extends CallableTools, RUNTIME_CONTEXT = unknown>(
  sandbox: Sandbox,
  options: AnyOptions<TOOLS, RUNTIME_CONTEXT> & { durable: boolean },
): Tool<{ code: string }, string | PausedOutput>;
export function codeTool<TOOLS extends CallableTools, RUNTIME_CONTEXT = unknown>(
  sandbox: Sandbox,
  options: AnyOptions<TOOLS, RUNTIME_CONTEXT>,
): Tool<{ code: string }, string>;
/** Creates an AI SDK tool that runs the model's code. That code can call your other tools. */
export function codeTool<TOOLS extends ToolSet, RUNTIME_CONTEXT = unknown>(
  sandbox: Sandbox,
  options: CodeToolOptions<TOOLS, RUNTIME_CONTEXT>,
): Tool<{ code: string }, string>;
export function codeTool(sandbox: Sandbox, given: object): Tool {
  const options = given as CodeToolOptions<ToolSet> & { durable?: boolean };
  const {
    tools = {},
    toolApproval,
    toolsContext = {},
    runtimeContext,
    description,
    durable = false,
    ...runOptions
  } = options;
  if (!toolApproval || !['object', 'function'].includes(typeof toolApproval)) {
    throw new HardwallError(
      'INVALID_OPTIONS',
      'codeTool() needs `toolApproval`: the setting that you give generateText for these tools, or {} if you have none.',
    );
  }
  checkDurable(durable);
  checkOptions(runOptions);
  const app = { tools, toolsContext, runtimeContext, toolApproval };
  const described = { ...runOptions, tools: innerTools(app, { toolCallId: '', messages: [] }) };

  return tool({
    description: codeDescription(effectiveOptions(sandbox, described), description),
    inputSchema: codeInput,
    async execute({ code }, outer): Promise<string | PausedOutput> {
      const bound = { ...runOptions, tools: innerTools(app, outer, durable), signal: outer.abortSignal };
      const runId = durable && resumedBy(outer.toolCallId);
      const outcome = await (runId
        ? resumeForModel(sandbox, runId, decisionsFor(runId, outer.messages), bound)
        : runForModel(sandbox, code, { ...bound, durable }));
      const waiting = questionsIn(outcome);
      if (!waiting) return textOrThrow(outcome);
      warnIfNobodyAsks();
      const logs = describeLogs(outcome.cause as PausedResult, Math.floor(textBudget(options.maxChars) / 10));
      return { status: 'paused', runId: waiting.runId, pending: waiting.questions, text: outcome.text, logs };
    },
  });
}
