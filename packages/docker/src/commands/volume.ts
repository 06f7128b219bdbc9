import { setTimeout as sleep } from 'node:timers/promises';
import type Docker from 'dockerode';
import { MISSING_VOLUME, post, request, statusOf } from '../connect/request.js';
import { createContainer } from '../container/create.js';
import { removeContainer } from '../container/remove.js';
import type { ContainerSettings } from '../container/settings.js';
import type { ReadyEngine } from '../ready.js';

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

/** A named volume that holds a copy of an image's folder or, with no `image`, starts empty. */
export interface VolumePlan<T = void> {
  name: string;
  /** The value of its `hardwall.volume` label. */
  kind: string;
  image?: string;
  folder: string;
  /**
   * Modifies the copy through a container that mounts it. It may be called again on a volume that it has already
   * modified.
   */
  amend?(container: Docker.Container): Promise<T>;
}

const filled = new WeakMap<ReadyEngine, Map<string, Promise<unknown>>>();

const NO_PROGRAM = '/never-started';

/** Podman refuses a name that is taken with a 500. */
const isNameTaken = (error: unknown): boolean =>
  statusOf(error) === 409 || /name .* already in use/.test(String(error));

/** Podman makes the copy only as it gets a container ready to start. That ends when it cannot find the program. */
async function copyOnPodman(docker: Docker, container: string): Promise<void> {
  await post(docker, `/libpod/containers/${container}/init`, {}, {}).catch((error: unknown) => {
    if (!String(error).includes(NO_PROGRAM)) throw error;
  });
}

/**
 * Copies the image's folder into the volume. The engine does this by itself when it creates a container that mounts an
 * empty volume, so we create such a container and never start it.
 *
 * The container's name serves as a lock between processes. A second process that asks for the same name gets a 409, and
 * it can see and remove the container only after the copy is complete.
 */
export async function fillVolume<T>(
  { docker, podman, runnerImage, signal }: ReadyEngine,
  { name, kind, image, folder, amend }: VolumePlan<T>,
): Promise<T | undefined> {
  const lock = `${name}-fill`;
  const Labels = { [VOLUME_LABEL]: kind };
  const mount = { Type: 'volume', Source: name, Target: folder, VolumeOptions: { Labels } };
  const settings = {
    Image: image ?? runnerImage,
    Entrypoint: [NO_PROGRAM],
    NetworkDisabled: true,
    HostConfig: { Mounts: [mount], NetworkMode: 'none' },
  } as unknown as ContainerSettings;
  const worksAfterCreation = podman || amend !== undefined;
  for (let attempt = 1; ; attempt++) {
    let lockedByOther = false;
    try {
      // Podman ignores a mount's labels.
      if (podman) await request((abortSignal) => docker.createVolume({ Name: name, Labels, abortSignal }));
      await createContainer(docker, lock, settings);
      if (podman && image) await copyOnPodman(docker, lock);
      return await amend?.(docker.getContainer(lock));
    } catch (error) {
      if (!isNameTaken(error) || attempt === MAX_ATTEMPTS) throw error;
      lockedByOther = true;
      await sleep(RETRY_DELAY_MS, undefined, { signal });
    } finally {
      if (!lockedByOther || !worksAfterCreation || attempt % STALE_LOCK_ATTEMPTS === 0)
        await removeContainer(docker, lock);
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
