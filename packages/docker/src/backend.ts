import type { ContainerBackend } from '@hardwall/protocol/backend';
import { prepareCommandImage, startCommandRunner } from './commands/start.js';
import { Engine, type EngineOptions } from './engine.js';

/** Runs the SDK's containers on a Docker engine. It connects on first use. */
export function dockerBackend(options: EngineOptions): ContainerBackend {
  const engine = new Engine(options);
  return {
    prepare: () => engine.prepare(),
    prepareImage: (image) => prepareCommandImage(engine, image, options.pull),
    ping: () => engine.use(({ docker }) => docker.ping()),
    startRunner: (spec) => engine.startRunner(spec),
    startCommandRunner: (spec) => startCommandRunner(engine, spec),
    close: () => engine.close(),
  };
}
