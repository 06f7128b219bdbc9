import { chat, toolDefinition } from '@tanstack/ai';
import { createCodeMode } from '@tanstack/ai-code-mode';
import { createSandbox } from 'hardwall';
import { isolateDriver } from 'hardwall/tanstack';
import { describeEnvironment } from 'hardwall/text';
import { z } from 'zod';
import { modelThatWrites } from './models/tanstack.ts';
import { prices, trust } from './setting.ts';

const price = toolDefinition({
  name: 'price',
  description: 'The price of an item',
  inputSchema: z.object({ item: z.string() }),
}).server(({ item }) => prices[item]);

await using sandbox = createSandbox({ trust, node: true });
const { tools, systemPrompt } = createCodeMode({ driver: isolateDriver(sandbox), tools: [price] });
const text = await chat({
  adapter: modelThatWrites(`return (await external_price({ item: 'tea' })) * 2`),
  tools,
  systemPrompts: [systemPrompt, describeEnvironment(sandbox)],
  messages: [{ role: 'user', content: 'What do two teas cost?' }],
  stream: false,
});
console.log(text);
