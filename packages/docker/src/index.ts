export { Engine, type EngineOptions } from './engine.js';
export { buildImage, type BuildRequest } from './commands/build.js';
export { prepareCommands, startCommandRunner } from './commands/start.js';
export type { CommandSpec, Size, StartedCommandRunner } from './commands/start.js';
export { planImage } from './commands/dockerfile.js';
