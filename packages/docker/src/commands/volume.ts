import { setTimeout as sleep } from 'node:timers/promises';
import type Docker from 'dockerode';
import { MISSING_VOLUME, request, statusOf } from '../connect/request.js';
import { createContainer } from '../container/create.js';
import { removeContainer } from '../container/remove.js';
import type { ContainerSettings } from '../container/settings.js';
import type { ReadyEngine } from '../engine.js';

export const VOLUME_LABEL = 'hardwall.volume';

/**
 * The engine makes a new, empty volume for a mount whose volume has just been pruned. It looks at the driver's options
 * only then, so this unknown one makes it refuse instead.
 */
export const MUST_EXIST = { NoCopy: true, DriverConfig: { Name: 'local', Options: { [MISSING_VOLUME]: '' } } };

const RETRY_DELAY_MS = 100;
const MAX_ATTEMPTS = 1200;
/** If another process holds the lock for this many attempts while it amends the volume, we assume that it died. */
const STALE_LOCK_ATTEMPTS = 100;

/** A named volume that holds a copy of an image's folder. */
export interface VolumePlan<T = void> {
  name: string;
  /** The value of its `hardwall.volume` label. */
  kind: string;
  image: string;
  folder: string;
  /**
   * Modifies the copy through a container that mounts it. It may be called again on a volume that it has already
   * modified.
   */
  amend?(container: Docker.Container): Promise<T>;
}

const filled = new WeakMap<ReadyEngine, Map<string, Promise<unknown>>>();

/**
 * Copies the image's folder into the volume. The engine does this by itself when it creates a container that mounts an
 * empty volume, so we create such a container and never start it.
 *
 * The container's name serves as a lock between processes. A second process that asks for the same name gets a 409, and
 * it can see and remove the container only after the copy is complete.
 */
export async function fillVolume<T>(
  { docker, signal }: ReadyEngine,
  { name, kind, image, folder, amend }: VolumePlan<T>,
): Promise<T | undefined> {
  const lock = `${name}-fill`;
  const mount = {
    Type: 'volume',
    Source: name,
    Target: folder,
    VolumeOptions: { Labels: { [VOLUME_LABEL]: kind } },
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

/** Fills the volume unless that has been done. Returns its folder on the engine's host, and what `amend` gave. */
export async function ensureVolume<T>(
  engine: ReadyEngine,
  plan: VolumePlan<T>,
): Promise<{ folder: string; amended: T }> {
  const volumes = filled.get(engine) ?? new Map<string, Promise<unknown>>();
  filled.set(engine, volumes);
  const filling =
    volumes.get(plan.name) ??
    fillVolume(engine, plan).catch((error: unknown) => {
      volumes.delete(plan.name);
      throw error;
    });
  volumes.set(plan.name, filling);
  const amended = (await filling) as T;
  // If the volume has been pruned, the 404 here makes `Engine.use` prepare the engine again and retry.
  const { Mountpoint } = await request((abortSignal) => engine.docker.getVolume(plan.name).inspect({ abortSignal }));
  return { folder: Mountpoint, amended };
}

/** Removes the volumes of a kind, except for the newest `count`. The engine refuses to remove one that is in use. */
export async function removeOldVolumes(docker: Docker, kind: string, count: number): Promise<void> {
  const filters = { label: [`${VOLUME_LABEL}=${kind}`] };
  const { Volumes } = await request((abortSignal) => docker.listVolumes({ filters, abortSignal }));
  const created = (volume: object): number => Date.parse((volume as { CreatedAt: string }).CreatedAt);
  const old = (Volumes ?? []).sort((a, b) => created(b) - created(a)).slice(count);
  await Promise.allSettled(
    old.map(({ Name }) => request((abortSignal) => docker.getVolume(Name).remove({ abortSignal }))),
  );
}
