// The schemas from which the server package builds those of its own options, routes and messages.

export { commandOptions, execRequest, warmTarget, workspaceOptions, workspaceRequest } from '../exec/schemas.js';
export { signalName, spawnRequest, terminalSize } from '../exec/schemas.js';
export { fetchOptionSchema } from '../fetch/option.js';
export { packageName } from '../npm/option.js';
export { mode } from '../options/files.js';
export { options } from '../options/parse.js';
export { callback, integer, limits, runOptions, runsOptions, sandboxOptions } from '../options/schemas.js';
export { cellOptions, pythonOptions } from '../python/schemas.js';
export { storeOption } from '../store/option.js';
