import { generateText, stepCountIs, type ModelMessage } from 'ai';
import { createSandbox, tool } from 'hardwall';
import { approvalStep, codeTool } from 'hardwall/ai';
import { z } from 'zod';
import { modelThatWrites } from './models/ai.ts';
import { trust } from './setting.ts';

const tools = { refund: tool({ input: z.object({ cents: z.number() }), run: ({ cents }) => `${cents} back` }) };

await using sandbox = createSandbox({ trust });
const settings = {
  model: modelThatWrites(`return await refund({ cents: 500 })`),
  tools: { run_code: codeTool(sandbox, { tools, toolApproval: { refund: 'user-approval' }, durable: true }) },
  prepareStep: approvalStep(),
  stopWhen: stepCountIs(10),
};
const messages: ModelMessage[] = [{ role: 'user', content: 'Refund my order.' }];
const first = await generateText({ ...settings, messages });
messages.push(...first.responseMessages);

for (const part of first.content) {
  if (part.type !== 'tool-approval-request') continue;
  console.log(part.toolCall.toolName, JSON.stringify(part.toolCall.input));
  messages.push({
    role: 'tool',
    content: [{ type: 'tool-approval-response', approvalId: part.approvalId, approved: true }],
  });
}

// This can be in any process that has the store.
console.log((await generateText({ ...settings, messages })).text);
