import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { createSandbox } from 'hardwall';
import { mcpTools } from 'hardwall/mcp';
import { resultToText } from 'hardwall/text';
import { trust } from './setting.ts';

const server = fileURLToPath(import.meta.resolve('@modelcontextprotocol/server-filesystem/dist/index.js'));
const client = new Client({ name: 'example', version: '1.0.0' });
await client.connect(new StdioClientTransport({ command: process.execPath, args: [server, import.meta.dirname] }));

const code = `
  const { content } = await files.read_text_file({ path: 'package.json' });
  return JSON.parse(content).name;`;

await using sandbox = createSandbox({ trust, node: true });
const result = await sandbox.run(code, { tools: { files: await mcpTools(client) } });
console.log(resultToText(result, { code }));
await client.close();
