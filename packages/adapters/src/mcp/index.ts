// These functions take the app's own client and server, so only types are imported from the MCP packages.
export { mcpTools, type McpToolsOptions } from './client-tools.js';
export { registerCodeTools, type CodeToolsOptions } from './server-tools.js';
