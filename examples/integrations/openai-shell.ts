import { Agent, run, shellTool } from '@openai/agents';
import { createSandbox } from 'hardwall';
import { shell } from 'hardwall/openai';
import { modelThatTypes } from './models/openai.ts';
import { image } from './setting.ts';

await using sandbox = createSandbox();
await using workspace = await sandbox.workspace({ image });
const agent = new Agent({
  name: 'Clerk',
  model: modelThatTypes('echo tea > order.txt', 'cat order.txt'),
  tools: [shellTool({ shell: shell(workspace) })],
});
console.log((await run(agent, 'Note an order, and read it back.')).finalOutput);
