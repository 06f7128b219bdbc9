// What the command line uses. Users import one framework's subpath instead.
export { mcpTools, registerCodeTools } from './mcp/index.js';
export { failingLine } from './text/failing-line.js';
export { toJsonData } from './text/json-data.js';
