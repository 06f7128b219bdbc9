export { approvalStep } from './approval-step.js';
export { codeTool, type CodeToolOptions } from './code-tool.js';
export type { PausedOutput } from './history.js';
export { sandboxSession } from './session.js';
export { pythonTool, type PythonToolOptions } from './python-tool.js';
export type { PythonOutput } from '../python/python-tool.js';
