export { dockerBackend } from './backend.js';
export { Engine, type EngineOptions, type ReadyEngine } from './engine.js';
export { buildImage, type BuildRequest } from './commands/build.js';
export type { ContainerSpec } from './container/settings.js';
export { archive } from './image/archive.js';
export { followJob } from './image/progress.js';
export { NODE_COMMAND } from './image/runner-image.js';
export { cpuFiles, procFiles } from './linux/machine.js';
export { processLabels } from './reap/owner.js';
