// An MCP server with no tools, which outlives its input and SIGTERM, though not for ever.

import { createInterface } from 'node:readline';

process.on('SIGTERM', () => {});
setTimeout(() => {}, 90_000);
createInterface({ input: process.stdin }).once('line', (line) => {
  const { id, params } = JSON.parse(line);
  const result = { protocolVersion: params.protocolVersion, capabilities: {}, serverInfo: params.clientInfo };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
});
