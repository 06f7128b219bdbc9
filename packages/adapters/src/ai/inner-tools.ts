// Wraps the app's AI SDK tools as sandbox tools, so that the model's code can call them.
import { HardwallError, tool, type RunOptions, type Tool, type Tools } from '@hardwall/sdk';
import { asSchema, type ToolExecutionOptions, type ToolSet } from 'ai';
import { describedSchema } from '../described-schema.js';
import { toolOutput } from '../tool-output.js';
import { contextOf, ownValue, decideApproval, type AppSettings, type Call, type ApprovalDecision } from './approval.js';

type Approve = NonNullable<RunOptions['approve']>;
type OuterCall = Omit<ToolExecutionOptions<unknown>, 'context'>;

/**
 * Validation replaces the guest's argument with this object, which then travels through approval to execution. It
 * carries the approval decision, so that the app's settings are consulted only once for each call.
 */
interface PendingCall extends Call {
  decision?: ApprovalDecision;
}

/** A streaming tool's result is the last value that it yields. */
async function finalOutput(output: unknown, signal: AbortSignal): Promise<unknown> {
  if (typeof output !== 'object' || output === null || !(Symbol.asyncIterator in output)) return output;
  let last: unknown;
  for await (last of output as AsyncIterable<unknown>) signal.throwIfAborted();
  return last;
}

function innerTool(
  app: AppSettings,
  toolName: string,
  source: ToolSet[string],
  outer: OuterCall,
  nextId: () => string,
): Tool {
  const { execute, description, outputSchema } = source;
  if (!execute) {
    throw new HardwallError(
      'INVALID_OPTIONS',
      `codeTool(): "${toolName}" has no \`execute\`, so code cannot call it. Give it to the model directly.`,
    );
  }
  const inputSchema = asSchema<unknown>(source.inputSchema);
  const context = ownValue(app.toolsContext, toolName) as never;

  return tool({
    description: typeof description === 'function' ? description({ context }) : description,
    input: describedSchema<PendingCall>(
      () => inputSchema.jsonSchema,
      async (value = {}) => {
        const result = (await inputSchema.validate?.(value)) ?? { success: true, value };
        if (result.success) return { value: { toolName, toolCallId: nextId(), input: result.value } };
        const { issues, message } = result.error as Error & { issues?: [] };
        return { issues: Array.isArray(issues) ? issues : [{ message }] };
      },
    ),
    output: outputSchema && describedSchema(() => asSchema<unknown>(outputSchema).jsonSchema),
    async needsApproval(call) {
      call.decision = await decideApproval(app, call, outer.messages);
      return call.decision.type !== 'approved' && call.decision.type !== 'not-applicable';
    },
    async run({ input, toolCallId }, { signal }) {
      const options = { ...outer, toolCallId, abortSignal: signal, context: (await contextOf(app, toolName)) as never };
      // The run may have ended while the context was being checked.
      signal.throwIfAborted();
      return toolOutput(await finalOutput(execute.call(source, input as never, options), signal));
    },
  });
}

/** Returns the app's tools as sandbox tools, bound to one call of the code tool. */
export function innerTools(app: AppSettings, outer: OuterCall): Tools {
  let count = 0;
  const nextId = (): string => `${outer.toolCallId}-${++count}`;
  return Object.fromEntries(
    Object.entries(app.tools).map(([name, source]) => [name, innerTool(app, name, source, outer, nextId)]),
  );
}

/**
 * Wraps the app's `approve`. It is called only when the decision is 'user-approval', and sees the tool's real input.
 */
export function approveInner(approve: Approve | undefined): Approve {
  return (request, context) => {
    const { input, decision } = request.args[0] as PendingCall;
    if (decision?.type !== 'user-approval')
      return { approved: false, reason: decision?.reason ?? 'The app does not allow it.' };
    if (!approve)
      return { approved: false, reason: 'It needs a person to approve it, and none can be asked from code.' };
    return approve({ ...request, args: [input] }, context);
  };
}
