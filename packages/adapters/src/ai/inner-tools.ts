import { HardwallError, tool, type RunOptions, type Tool, type Tools } from '@hardwall/sdk';
import { asSchema, type ToolExecutionOptions, type ToolSet } from 'ai';
import { describedSchema } from '../described-schema.js';
import { toolOutput } from '../tool-output.js';
import { contextOf, own, ruleOn, type App, type Call, type Ruling } from './approval.js';

type Approve = NonNullable<RunOptions['approve']>;
type Outer = Omit<ToolExecutionOptions<unknown>, 'context'>;

/** Stands for the guest's argument from validation to execution, so that the app's rule is asked once for each call. */
interface RuledCall extends Call {
  ruling?: Ruling;
}

/** A streaming tool's result is the last value that it yields. */
async function finalOutput(output: unknown, signal: AbortSignal): Promise<unknown> {
  if (typeof output !== 'object' || output === null || !(Symbol.asyncIterator in output)) return output;
  let last: unknown;
  for await (last of output as AsyncIterable<unknown>) signal.throwIfAborted();
  return last;
}

function innerTool(app: App, toolName: string, source: ToolSet[string], outer: Outer, nextId: () => string): Tool {
  const { execute, description, outputSchema } = source;
  if (!execute) {
    throw new HardwallError(
      'INVALID_OPTIONS',
      `codeTool(): "${toolName}" has no \`execute\`, so code cannot call it. Give it to the model directly.`,
    );
  }
  const inputSchema = asSchema<unknown>(source.inputSchema);
  const context = own(app.toolsContext, toolName) as never;

  return tool({
    description: typeof description === 'function' ? description({ context }) : description,
    input: describedSchema<RuledCall>(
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
      call.ruling = await ruleOn(app, call, outer.messages);
      return call.ruling.type !== 'approved' && call.ruling.type !== 'not-applicable';
    },
    async run({ input, toolCallId }, { signal }) {
      const options = { ...outer, toolCallId, abortSignal: signal, context: (await contextOf(app, toolName)) as never };
      // The run may have ended while the context was being checked.
      signal.throwIfAborted();
      return toolOutput(await finalOutput(execute.call(source, input as never, options), signal));
    },
  });
}

/** The app's tools as sandbox tools, for one call of the code tool. */
export function innerTools(app: App, outer: Outer): Tools {
  let count = 0;
  const nextId = (): string => `${outer.toolCallId}-${++count}`;
  return Object.fromEntries(
    Object.entries(app.tools).map(([name, source]) => [name, innerTool(app, name, source, outer, nextId)]),
  );
}

/** A person is asked only where the app's rule says so, and sees the tool's own input. */
export function approveInner(approve: Approve | undefined): Approve {
  return (request, context) => {
    const { input, ruling } = request.args[0] as RuledCall;
    if (ruling?.type !== 'user-approval')
      return { approved: false, reason: ruling?.reason ?? 'The app does not allow it.' };
    if (!approve)
      return { approved: false, reason: 'It needs a person to approve it, and none can be asked from code.' };
    return approve({ ...request, args: [input] }, context);
  };
}
