// This entry point is for the `hardwall` command. Users import a framework's subpath, such as `hardwall/ai`.
export { mcpTools, registerCodeTools } from './mcp/index.js';
export { addCodeTools } from './mcp/server-tools.js';
export { failingLine } from './text/failing-line.js';
export { toJsonData } from './text/json-data.js';
