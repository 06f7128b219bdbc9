// These take the app's own client and server, so the MCP packages are imported for their types alone.
export { mcpTools, type McpToolsOptions } from './client-tools.js';
export { registerCodeTools, type CodeToolsOptions } from './server-tools.js';
