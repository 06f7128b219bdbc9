export { codeTool, type CodeToolOptions } from './code-tool.js';
export { sandboxSession } from './session.js';
