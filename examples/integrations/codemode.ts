import { codeMcpServer } from '@cloudflare/codemode/mcp';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { createSandbox } from 'hardwall';
import { executor } from 'hardwall/codemode';
import { describeEnvironment } from 'hardwall/text';
import { z } from 'zod';
import { sendCode } from './models/codemode.ts';
import { prices, trust } from './setting.ts';

const shop = new McpServer({ name: 'shop', version: '1.0.0' });
shop.registerTool('get-price', { inputSchema: { item: z.string() } }, ({ item }) => ({
  content: [{ type: 'text', text: String(prices[item]) }],
}));

await using sandbox = createSandbox({ trust, node: true });
const description = `Runs an async arrow function.\n\n{{types}}\n\n${describeEnvironment(sandbox)}`;
const server = await codeMcpServer({ server: shop, executor: executor(sandbox), description });
const { text } = await sendCode(server, `async () => (await codemode.get_price({ item: 'cake' })) * 2`);
console.log(text);
