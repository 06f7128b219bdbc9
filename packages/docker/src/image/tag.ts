import { request } from '../connect/request.js';
import { Engine, type EngineOptions } from '../engine.js';

/** Builds the runner image if the engine lacks it, and gives it a name under which it can be pushed. */
export async function tagRunnerImage(options: EngineOptions, name: string, signal: AbortSignal): Promise<void> {
  const [, repo = name, tag = 'latest'] = /^(.+):([^:/]+)$/.exec(name) ?? [];
  const engine = new Engine(options);
  if (signal.aborted) void engine.close();
  signal.addEventListener('abort', () => void engine.close());
  await engine
    .use(({ docker, runnerImage }) =>
      request((abortSignal) => docker.getImage(runnerImage).tag({ repo, tag, abortSignal })),
    )
    .finally(() => engine.close());
}
