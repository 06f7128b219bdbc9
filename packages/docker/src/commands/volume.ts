import { setTimeout as sleep } from 'node:timers/promises';
import type Docker from 'dockerode';
import { request, statusOf } from '../connect/request.js';
import { createContainer } from '../container/create.js';
import { removeContainer } from '../container/remove.js';
import type { ContainerSettings } from '../container/settings.js';
import type { ReadyEngine } from '../engine.js';

const WAIT_MS = 100;
const ATTEMPTS = 1200;
/** A process that is still amending after this many attempts is taken for dead. */
const PATIENCE = 100;

/** A named volume that holds a copy of an image's folder. */
export interface VolumePlan {
  name: string;
  /** The value of its `hardwall.volume` label. */
  kind: string;
  image: string;
  folder: string;
  /** Changes the copy, through a container that has it mounted. It is called for a volume already amended, too. */
  amend?(container: Docker.Container): Promise<void>;
}

const filled = new WeakMap<ReadyEngine, Map<string, Promise<void>>>();

/**
 * The engine copies an image's folder into an empty volume when it creates a container. That container's name is the
 * lock: a second process is refused it, and can see and remove the container only when the copy is whole.
 */
async function fill({ docker, signal }: ReadyEngine, { name, kind, image, folder, amend }: VolumePlan): Promise<void> {
  const lock = `${name}-fill`;
  const mount = {
    Type: 'volume',
    Source: name,
    Target: folder,
    VolumeOptions: { Labels: { 'hardwall.volume': kind } },
  };
  const settings = {
    Image: image,
    Cmd: ['never-started'],
    NetworkDisabled: true,
    HostConfig: { Mounts: [mount] },
  } as unknown as ContainerSettings;
  for (let attempt = 1; ; attempt++) {
    let anothers = false;
    try {
      await createContainer(docker, lock, settings);
      return await amend?.(docker.getContainer(lock));
    } catch (error) {
      if (statusOf(error) !== 409 || attempt === ATTEMPTS) throw error;
      anothers = true;
      await sleep(WAIT_MS, undefined, { signal });
    } finally {
      if (!anothers || !amend || attempt % PATIENCE === 0) await removeContainer(docker, lock);
    }
  }
}

/** Fills the volume if need be, and gives its name. */
export async function ensureVolume(engine: ReadyEngine, plan: VolumePlan): Promise<string> {
  const volumes = filled.get(engine) ?? new Map<string, Promise<void>>();
  filled.set(engine, volumes);
  const known = volumes.get(plan.name);
  if (known) {
    await known;
    // If it was pruned, a container would get a new and empty one. The 404 has the engine prepared afresh.
    await request((abortSignal) => engine.docker.getVolume(plan.name).inspect({ abortSignal }));
    return plan.name;
  }
  const filling = fill(engine, plan);
  volumes.set(plan.name, filling);
  await filling.catch((error: unknown) => {
    volumes.delete(plan.name);
    throw error;
  });
  return plan.name;
}
