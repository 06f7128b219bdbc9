import { randomUUID } from 'node:crypto';
import { HardwallError } from '@hardwall/protocol/errors';
import type Docker from 'dockerode';
import { reasonOf, request, statusOf } from '../connect/request.js';
import { createContainer } from '../container/create.js';
import { removeContainer } from '../container/remove.js';
import type { ContainerSettings } from '../container/settings.js';
import { newOwner } from '../reap/owner.js';

/** What it takes to look for an image on an engine. */
export interface ImageStore {
  docker: Docker;
  architecture: string;
  /** Whether the engine is Docker Desktop's. */
  desktop?: boolean;
  signal?: AbortSignal;
}

async function inspect({ docker, signal }: ImageStore, image: string): Promise<Docker.ImageInspectInfo | undefined> {
  try {
    return await request((abortSignal) => docker.getImage(image).inspect({ abortSignal } as object), { signal });
  } catch (error) {
    if (statusOf(error) === 404) return undefined;
    if (statusOf(error) !== 400) throw error;
    throw new HardwallError('INVALID_OPTIONS', `image: ${image} is not an image's name (${reasonOf(error)}).`);
  }
}

/**
 * While its Resource Saver has stopped the engine, Docker Desktop denies having images that it has. It starts the engine
 * to create a container, so we create one, and never start it.
 */
async function wakeDesktop(docker: Docker, image: string): Promise<void> {
  const name = `hardwall-wake-${randomUUID()}`;
  const settings = { Image: image, Cmd: ['never-started'], NetworkDisabled: true, Labels: newOwner().labels };
  await createContainer(docker, name, settings as ContainerSettings).catch(() => {});
  await removeContainer(docker, name);
}

/** Gives an image's details, or undefined if the engine does not have it. */
export async function findImage(store: ImageStore, image: string): Promise<Docker.ImageInspectInfo | undefined> {
  const found = await inspect(store, image);
  if (found || !store.desktop) return found;
  await wakeDesktop(store.docker, image);
  return inspect(store, image);
}

/**
 * Refuses an image that could run only under emulation. Rosetta crashes without /proc/sys/vm, which is masked, and an
 * engine with no emulator says only "exec format error".
 */
export function requireNative(
  { architecture }: ImageStore,
  image: string,
  { Architecture }: Docker.ImageInspectInfo,
): void {
  if (!Architecture || Architecture === architecture) return;
  throw new HardwallError(
    'IMAGE_MISSING',
    `the image ${image} is for ${Architecture}, and the engine runs on ${architecture}. Hardwall runs no emulated programs.\n` +
      `Pull or build the image with \`--platform linux/${architecture}\`.`,
  );
}
