import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';

/** Stands in for an MCP host and its model: it sends this code to the server's `code` tool. */
export async function sendCode(server: McpServer, code: string, name = 'code') {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: 'scripted', version: '1.0.0' });
  await Promise.all([server.connect(far), client.connect(near)]);
  const { content, isError } = await client.callTool({ name, arguments: { code } });
  await client.close();
  return { text: (content as [{ text: string }])[0].text, isError };
}
