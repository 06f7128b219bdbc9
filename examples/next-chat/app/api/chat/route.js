import { convertToModelMessages, stepCountIs, streamText } from 'ai';
import { createSandbox } from 'hardwall';
import { approvalStep, codeTool } from 'hardwall/ai';
import { model } from '../../../lib/model.js';
import { tools } from '../../../lib/tools.js';

const sandbox = (globalThis.sandbox ??= createSandbox({ store: 'data' }));

// A real app checks here who is asking, and that the chat is theirs.
export async function POST(request) {
  const { messages } = await request.json();
  const result = streamText({
    model,
    messages: await convertToModelMessages(messages),
    tools: { run_code: codeTool(sandbox, { tools, toolApproval: { refund: 'user-approval' }, durable: true }) },
    prepareStep: approvalStep(),
    stopWhen: stepCountIs(10),
  });
  return result.toUIMessageStreamResponse();
}
