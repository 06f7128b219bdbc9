// Wraps the app's AI SDK tools as sandbox tools, so that the model's code can call them.
import { HardwallError, tool, type Tool, type Tools } from '@hardwall/sdk';
import { isTool, REFUSAL } from '@hardwall/sdk/internal';
import { asSchema, type ToolExecutionOptions, type ToolSet } from 'ai';
import { describedSchema } from '../described-schema.js';
import { toolOutput } from '../tool-output.js';
import { contextOf, ownValue, decideApproval, type AppSettings, type OwnRule } from './approval.js';

type OuterCall = Omit<ToolExecutionOptions<unknown>, 'context'>;

/** One call of the code tool. */
interface Scope {
  app: AppSettings;
  outer: OuterCall;
  durable: boolean;
  /** Gives a call its `toolCallId`. The input is all that passes from its approval to its execution. */
  idFor(input: unknown, isNew: boolean): string;
}

/** A streaming tool's result is the last value that it yields. */
async function finalOutput(output: unknown, signal: AbortSignal): Promise<unknown> {
  if (typeof output !== 'object' || output === null || !(Symbol.asyncIterator in output)) return output;
  let last: unknown;
  for await (last of output as AsyncIterable<unknown>) signal.throwIfAborted();
  return last;
}

/** Makes a `needsApproval` that follows the app's settings. No person can override their denial. */
function approvalRule({ app, outer, idFor }: Scope, toolName: string, ownRule: OwnRule): Tool['needsApproval'] {
  return async (input) => {
    const call = { toolName, toolCallId: idFor(input, true), input };
    const { type, reason } = await decideApproval(app, call, outer.messages, ownRule);
    if (type === 'approved' || type === 'not-applicable') return false;
    return type === 'user-approval' || ({ [REFUSAL]: reason || 'The app does not allow it.' } as never);
  };
}

function fromAiTool(scope: Scope, toolName: string, source: ToolSet[string]): Tool {
  const { app, outer } = scope;
  const { execute, description, outputSchema, needsApproval } = source;
  if (!execute) {
    throw new HardwallError(
      'INVALID_OPTIONS',
      `codeTool(): "${toolName}" has no \`execute\`, so code cannot call it. Give it to the model directly.`,
    );
  }
  const inputSchema = asSchema<unknown>(source.inputSchema);
  const context = async (): Promise<never> => (await contextOf(app, toolName, source)) as never;

  return tool({
    description:
      typeof description === 'function'
        ? description({ context: ownValue(app.toolsContext, toolName) as never })
        : description,
    input: describedSchema<unknown>(
      () => inputSchema.jsonSchema,
      async (value = {}) => {
        const result = (await inputSchema.validate?.(value)) ?? { success: true, value };
        if (result.success) return { value: result.value };
        const { issues, message } = result.error as Error & { issues?: [] };
        return { issues: Array.isArray(issues) ? issues : [{ message }] };
      },
    ),
    output: outputSchema && describedSchema(() => asSchema<unknown>(outputSchema).jsonSchema),
    needsApproval: approvalRule(scope, toolName, async ({ input, toolCallId }) =>
      typeof needsApproval === 'function'
        ? needsApproval(input as never, { toolCallId, messages: outer.messages, context: await context() })
        : needsApproval,
    ),
    async run(input, { signal, callId }) {
      // Only `callId` stays the same when a run is resumed.
      const toolCallId = scope.durable ? callId : scope.idFor(input, false);
      const options = { ...outer, toolCallId, abortSignal: signal, context: await context() };
      // The run may have ended while the context was being checked.
      signal.throwIfAborted();
      return toolOutput(await finalOutput(execute.call(source, input as never, options), signal));
    },
  });
}

function fromOwnTool(scope: Scope, toolName: string, source: Tool): Tool {
  const { needsApproval: rule = false } = source;
  const ownRule: OwnRule = async ({ input }) => (typeof rule === 'function' ? await rule(input) : rule) !== false;
  return { ...source, needsApproval: approvalRule(scope, toolName, ownRule) };
}

function convert(scope: Scope, name: string, source: unknown): Tools[string] {
  if (isTool(source)) return fromOwnTool(scope, name, source as Tool);
  if (typeof source !== 'object' || source === null) {
    throw new HardwallError('INVALID_OPTIONS', `codeTool(): "${name}" is not a tool. Wrap it in tool().`);
  }
  if ('inputSchema' in source || ('execute' in source && typeof source.execute === 'function')) {
    return fromAiTool(scope, name, source as ToolSet[string]);
  }
  return convertAll(scope, `${name}.`, source);
}

const convertAll = (scope: Scope, prefix: string, tools: object): Tools =>
  Object.fromEntries(Object.entries(tools).map(([key, source]) => [key, convert(scope, prefix + key, source)]));

/** Returns the app's tools as sandbox tools, bound to one call of the code tool. */
export function innerTools(app: AppSettings, outer: OuterCall, durable = false): Tools {
  const ids = new WeakMap<object, string>();
  let count = 0;
  function idFor(input: unknown, isNew: boolean): string {
    const key: object = Object(input);
    if (isNew || !ids.has(key)) ids.set(key, `${outer.toolCallId}-${++count}`);
    return ids.get(key)!;
  }
  return convertAll({ app, outer, durable, idFor }, '', app.tools);
}
