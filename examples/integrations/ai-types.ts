// This file is only compiled. It holds the ways of calling `codeTool` whose types must keep working.
import { streamText, tool, ToolLoopAgent, type Tool, type ToolApprovalConfiguration, type ToolSet } from 'ai';
import { tool as ownTool, type Sandbox, type Tools } from 'hardwall';
import { approvalStep, codeTool, type CodeToolOptions } from 'hardwall/ai';
import { z } from 'zod';

declare const sandbox: Sandbox;
declare const crm: Tools;
const refund = tool({ inputSchema: z.object({ cents: z.number() }), execute: () => 'done' });
const tools = { refund, crm, ping: ownTool({ run: () => 1 }) };

export const generic = <T extends ToolSet>(tools: T, toolApproval: ToolApprovalConfiguration<T, unknown>) =>
  codeTool(sandbox, { tools, toolApproval });
export const fromOptions = (options: CodeToolOptions<{ refund: typeof refund }>) => codeTool(sandbox, options);

export const plain: Tool<{ code: string }, string> = codeTool(sandbox, {
  tools: { refund },
  toolApproval: { refund: ({ cents }) => (cents > 1 ? 'user-approval' : undefined) },
});
const run_code = codeTool(sandbox, {
  tools,
  toolApproval: { refund: ({ cents }) => (cents > 1 ? 'user-approval' : undefined), 'crm.delete': 'denied' },
  durable: true,
});
codeTool(sandbox, { tools, toolApproval: { crm: 'user-approval', ping: 'approved' } });
codeTool(sandbox, { tools, toolApproval: ({ toolCall }) => (toolCall.toolName === 'ping' ? undefined : 'denied') });
// @ts-expect-error A misspelt name would leave its tool unguarded.
codeTool(sandbox, { tools, toolApproval: { refnud: 'denied' } });

const settings = { model: 'any', tools: { run_code }, prepareStep: approvalStep() };
streamText({ ...settings, prompt: 'Go.' });
export const agent = new ToolLoopAgent(settings);
