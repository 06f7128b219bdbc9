import { generateText, stepCountIs, tool } from 'ai';
import { createSandbox } from 'hardwall';
import { codeTool } from 'hardwall/ai';
import { z } from 'zod';
import { modelThatWrites } from './models/ai.ts';
import { prices, trust } from './setting.ts';

const tools = {
  price: tool({ inputSchema: z.object({ item: z.string() }), execute: ({ item }) => prices[item] }),
};

await using sandbox = createSandbox({ trust, node: true });
const { text } = await generateText({
  model: modelThatWrites(`return (await price({ item: 'tea' })) + (await price({ item: 'cake' }))`),
  tools: { run_code: codeTool(sandbox, { tools, toolApproval: {} }) },
  stopWhen: stepCountIs(5),
  prompt: 'What do tea and cake cost together?',
});
console.log(text);
