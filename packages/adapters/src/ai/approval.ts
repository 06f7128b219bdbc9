import { asSchema, type ModelMessage, type ToolApprovalConfiguration, type ToolApprovalStatus, type ToolSet } from 'ai';

/** The settings of `generateText` that bear on a tool call. */
export interface App {
  tools: ToolSet;
  toolApproval: ToolApprovalConfiguration<ToolSet, unknown>;
  toolsContext: Record<string, unknown>;
  runtimeContext: unknown;
}

export interface Call {
  toolName: string;
  toolCallId: string;
  input: unknown;
}

export type Ruling = Exclude<ToolApprovalStatus, string | undefined>;

export const own = <T>(record: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

export async function contextOf({ tools, toolsContext }: App, toolName: string): Promise<unknown> {
  const context = own(toolsContext, toolName);
  const schema = tools[toolName]?.contextSchema;
  const result = schema && (await asSchema(schema).validate?.(context));
  if (!result) return context;
  // The schema's own message could quote a credential to the guest.
  if (!result.success)
    throw new TypeError(`codeTool()'s toolsContext does not match the contextSchema of ${toolName}.`);
  return result.value;
}

async function statusOf(app: App, call: Call, messages: ModelMessage[]): Promise<ToolApprovalStatus> {
  const { tools, toolApproval, toolsContext, runtimeContext } = app;
  const { toolName, toolCallId, input } = call;
  if (typeof toolApproval === 'function') {
    return toolApproval({ toolCall: { type: 'tool-call', ...call }, tools, toolsContext, runtimeContext, messages });
  }
  const setting = own(toolApproval, toolName);
  if (typeof setting === 'function') {
    const toolContext = await contextOf(app, toolName);
    return setting(input as never, { toolCallId, messages, toolContext: toolContext as never, runtimeContext });
  }
  if (setting != null) return setting;

  const rule = tools[toolName]?.needsApproval;
  const needed =
    typeof rule === 'function'
      ? await rule(input as never, { toolCallId, messages, context: (await contextOf(app, toolName)) as never })
      : rule;
  return needed ? 'user-approval' : undefined;
}

/** Follows the SDK's order, which it does not export: the app's function, else its entry, else the tool's own rule. */
export async function ruleOn(app: App, call: Call, messages: ModelMessage[]): Promise<Ruling> {
  const status = (await statusOf(app, call, messages)) ?? 'not-applicable';
  return typeof status === 'object' ? status : { type: status };
}
