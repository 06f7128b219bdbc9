// Applies the app's AI SDK approval settings to the tool calls that the model's code makes.
import { asSchema, type ModelMessage, type ToolApprovalConfiguration, type ToolApprovalStatus, type ToolSet } from 'ai';

/** The settings of `generateText` that affect a tool call. */
export interface AppSettings {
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

export type ApprovalDecision = Exclude<ToolApprovalStatus, string | undefined>;

export const ownValue = <T>(record: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

/** Returns the app's context for a tool, validated against the tool's `contextSchema` if it has one. */
export async function contextOf(
  { tools, toolsContext }: AppSettings,
  toolName: string,
  tool = ownValue(tools, toolName),
): Promise<unknown> {
  const context = ownValue(toolsContext, toolName);
  const schema = tool?.contextSchema;
  const result = schema && (await asSchema(schema).validate?.(context));
  if (!result) return context;
  // We use our own message, because the schema's message could reveal a credential to the guest.
  if (!result.success)
    throw new TypeError(`codeTool()'s toolsContext does not match the contextSchema of ${toolName}.`);
  return result.value;
}

/** A namespace's entry applies to each of its tools that has none. */
function entryFor<T>(entries: Record<string, T>, name: string): T | undefined {
  const dot = name.lastIndexOf('.');
  return ownValue(entries, name) ?? (dot > 0 ? entryFor(entries, name.slice(0, dot)) : undefined);
}

/** A tool's own `needsApproval`, applied to one call. */
export type OwnRule = (call: Call) => Promise<boolean | undefined>;

async function statusOf(
  app: AppSettings,
  call: Call,
  messages: ModelMessage[],
  ownRule: OwnRule,
): Promise<ToolApprovalStatus> {
  const { tools, toolApproval, toolsContext, runtimeContext } = app;
  const { toolName, toolCallId, input } = call;
  if (typeof toolApproval === 'function') {
    return toolApproval({ toolCall: { type: 'tool-call', ...call }, tools, toolsContext, runtimeContext, messages });
  }
  const setting = entryFor(toolApproval, toolName);
  if (typeof setting === 'function') {
    const toolContext = await contextOf(app, toolName);
    return setting(input as never, { toolCallId, messages, toolContext: toolContext as never, runtimeContext });
  }
  if (setting != null) return setting;

  return (await ownRule(call)) ? 'user-approval' : undefined;
}

/**
 * Decides whether a call needs approval. The AI SDK does not export its logic, so this follows the same order: the
 * `toolApproval` function, then the tool's entry in `toolApproval`, then the tool's own `needsApproval`.
 */
export async function decideApproval(
  app: AppSettings,
  call: Call,
  messages: ModelMessage[],
  ownRule: OwnRule,
): Promise<ApprovalDecision> {
  const status = (await statusOf(app, call, messages, ownRule)) ?? 'not-applicable';
  return typeof status === 'object' ? status : { type: status };
}
