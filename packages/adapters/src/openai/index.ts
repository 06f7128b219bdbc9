export { codeTool, type CodeToolOptions } from './code-tool.js';
export { shell, type ShellOptions } from './shell.js';
