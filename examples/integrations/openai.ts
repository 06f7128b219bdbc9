import { Agent, run } from '@openai/agents';
import { createSandbox, tool } from 'hardwall';
import { codeTool } from 'hardwall/openai';
import { z } from 'zod';
import { modelThatWrites } from './models/openai.ts';
import { prices, trust } from './setting.ts';

const tools = {
  price: tool({ input: z.object({ item: z.string() }), run: ({ item }) => prices[item] }),
};

await using sandbox = createSandbox({ trust, node: true });
const agent = new Agent({
  name: 'Till',
  model: modelThatWrites(`return (await price({ item: 'tea' })) * 3`),
  tools: [codeTool(sandbox, { tools })],
});
console.log((await run(agent, 'What do three teas cost?')).finalOutput);
