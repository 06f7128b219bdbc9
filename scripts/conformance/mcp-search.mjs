// Scores `search_tools` on the tools of three real servers. mcp-search.json gives each query's right answers, which
// are model-labelled. Tune only on `tuning`.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { McpServer } from '@modelcontextprotocol/server';
import { mcpTools, registerCodeTools } from 'hardwall/mcp';

const info = { name: 'conformance', version: '1.0.0' };
const examples = createRequire(new URL('../../examples/integrations/', import.meta.url));

/** For each set, how many queries must have a right tool first, and among those that are declared. */
const NEEDED = { tuning: { first: 27, declared: 37 }, heldOut: { first: 19, declared: 33 } };

/** @param {string} name One of the MCP project's reference servers. */
async function toolsOf(name) {
  const args = [examples.resolve(`@modelcontextprotocol/server-${name}/dist/index.js`)];
  const client = new Client(info);
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: 'ignore' }));
  return mcpTools(client).finally(() => client.close());
}

/** @type {import('../conformance.mjs').Suite} */
export default async function* ({ data, sandbox }) {
  const listed = Object.values(JSON.parse(readFileSync(join(data, 'mcp-github/toolsnaps.json'), 'utf8')));
  const github = await mcpTools({
    listTools: async () => ({ tools: listed }),
    callTool: () => Promise.reject(new Error('These tools are only searched.')),
  });
  const tools = { github, files: await toolsOf('filesystem'), memory: await toolsOf('memory') };
  const server = new McpServer(info);
  registerCodeTools(server, sandbox, { tools });
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client(info);
  await Promise.all([server.connect(far), client.connect(near)]);

  /** @param {string} query */
  async function declaredFor(query) {
    const { content } = await client.callTool({ name: 'search_tools', arguments: { query } });
    const text = content[0]?.type === 'text' ? content[0].text : '';
    return Array.from(text.matchAll(/^ {2}(\w+)\(/gm), ([, name = '']) => name);
  }

  /** @type {Record<keyof typeof NEEDED, Record<string, string[]>>} */
  const sets = JSON.parse(readFileSync(new URL('mcp-search.json', import.meta.url), 'utf8'));
  for (const set of /** @type {const} */ (['tuning', 'heldOut'])) {
    const queries = Object.entries(sets[set]);
    const found = await Promise.all(queries.map(([query]) => declaredFor(query)));
    for (const measure of /** @type {const} */ (['first', 'declared'])) {
      const failures = queries.flatMap(([query, right], at) => {
        const names = found[at]?.slice(0, measure === 'first' ? 1 : undefined) ?? [];
        return names.some((name) => right.includes(name)) ? [] : [`${query}: ${names.join(', ')}`];
      });
      const total = queries.length;
      const name = `search_tools, ${set}, a right tool is ${measure}`;
      yield { name, passed: total - failures.length, total, needed: NEEDED[set][measure], failures };
    }
  }
  await client.close();
}
