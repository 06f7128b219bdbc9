import { setTimeout as sleep } from 'node:timers/promises';
import { RUNNER_MOUNT } from '@hardwall/protocol/command';
import { request, statusOf } from '../connect/request.js';
import { createContainer } from '../container/create.js';
import { removeContainer } from '../container/remove.js';
import type { ContainerSettings } from '../container/settings.js';
import type { ReadyEngine } from '../engine.js';

const LABELS = { 'hardwall.volume': 'runner' };
const WAIT_MS = 100;
const ATTEMPTS = 1200;

const filled = new WeakMap<ReadyEngine, Promise<void>>();

/**
 * The engine copies an image's folder into an empty volume when it creates a container. That container's name is the
 * lock: a second process is refused it, and can see and remove the container only when the copy is whole.
 */
async function fill({ docker, runnerImage, signal }: ReadyEngine, volume: string): Promise<void> {
  const name = `${volume}-fill`;
  const mount = { Type: 'volume', Source: volume, Target: RUNNER_MOUNT, VolumeOptions: { Labels: LABELS } };
  const settings = {
    Image: runnerImage,
    Cmd: ['never-started'],
    NetworkDisabled: true,
    HostConfig: { Mounts: [mount] },
  } as unknown as ContainerSettings;
  for (let attempt = 1; ; attempt++) {
    try {
      return await createContainer(docker, name, settings);
    } catch (error) {
      if (statusOf(error) !== 409 || attempt === ATTEMPTS) throw error;
      await sleep(WAIT_MS, undefined, { signal });
    } finally {
      await removeContainer(docker, name);
    }
  }
}

/** Names the volume that holds this runner, and fills it if need be. */
export async function ensureRunnerVolume(engine: ReadyEngine): Promise<string> {
  const volume = engine.runnerImage.replace(':', '-');
  const known = filled.get(engine);
  if (known) {
    await known;
    // If it was pruned, a container would get a new and empty one. The 404 has the engine prepared afresh.
    await request((abortSignal) => engine.docker.getVolume(volume).inspect({ abortSignal }));
    return volume;
  }
  const filling = fill(engine, volume);
  filled.set(engine, filling);
  await filling.catch((error: unknown) => {
    filled.delete(engine);
    throw error;
  });
  return volume;
}
