import { setTimeout as sleep } from 'node:timers/promises';
import type Docker from 'dockerode';
import { request, statusOf } from '../connect/request.js';
import { createContainer } from '../container/create.js';
import { removeContainer } from '../container/remove.js';
import type { ContainerSettings } from '../container/settings.js';
import type { ReadyEngine } from '../engine.js';

const RETRY_DELAY_MS = 100;
const MAX_ATTEMPTS = 1200;
/** If another process holds the lock for this many attempts while it amends the volume, we assume that it died. */
const STALE_LOCK_ATTEMPTS = 100;

/** A named volume that holds a copy of an image's folder. */
export interface VolumePlan {
  name: string;
  /** The value of its `hardwall.volume` label. */
  kind: string;
  image: string;
  folder: string;
  /**
   * Modifies the copy through a container that mounts it. It may be called again on a volume that it has already
   * modified.
   */
  amend?(container: Docker.Container): Promise<void>;
}

const filled = new WeakMap<ReadyEngine, Map<string, Promise<void>>>();

/**
 * Copies the image's folder into the volume. The engine does this by itself when it creates a container that mounts an
 * empty volume, so we create such a container and never start it.
 *
 * The container's name serves as a lock between processes. A second process that asks for the same name gets a 409, and
 * it can see and remove the container only after the copy is complete.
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
    let lockedByOther = false;
    try {
      await createContainer(docker, lock, settings);
      return await amend?.(docker.getContainer(lock));
    } catch (error) {
      if (statusOf(error) !== 409 || attempt === MAX_ATTEMPTS) throw error;
      lockedByOther = true;
      await sleep(RETRY_DELAY_MS, undefined, { signal });
    } finally {
      if (!lockedByOther || !amend || attempt % STALE_LOCK_ATTEMPTS === 0) await removeContainer(docker, lock);
    }
  }
}

/** Fills the volume unless that has been done, and returns its name. */
export async function ensureVolume(engine: ReadyEngine, plan: VolumePlan): Promise<string> {
  const volumes = filled.get(engine) ?? new Map<string, Promise<void>>();
  filled.set(engine, volumes);
  const known = volumes.get(plan.name);
  if (known) {
    await known;
    // Check that the volume still exists. If it was pruned, a container would silently get a new, empty one. A 404 here
    // makes `Engine.use` prepare the engine again and retry.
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
