export { codeTool, type CodeToolOptions } from './code-tool.js';
export { shell, type ShellOptions } from './shell.js';
export { pythonTool, type PythonToolOptions } from './python-tool.js';
