import { generateText, stepCountIs, tool } from 'ai';
import { createSandbox } from 'hardwall';
import { sandboxSession } from 'hardwall/ai';
import { z } from 'zod';
import { modelThatCalls } from './models/ai.ts';
import { image } from './setting.ts';

const bash = tool({
  inputSchema: z.object({ command: z.string() }),
  execute: async ({ command }, { experimental_sandbox: session, abortSignal }) =>
    (await session?.run({ command, abortSignal }))?.stdout,
});

await using sandbox = createSandbox();
await using workspace = await sandbox.workspace({ image, files: { 'menu.txt': 'tea\ncake\n' } });
const { text } = await generateText({
  model: modelThatCalls('bash', { command: 'sort menu.txt' }),
  tools: { bash },
  experimental_sandbox: sandboxSession(workspace),
  stopWhen: stepCountIs(5),
  prompt: 'Sort the menu.',
});
console.log(text);
