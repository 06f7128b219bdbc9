import { createHash } from 'node:crypto';
import type Docker from 'dockerode';
import { ensureVolume, removeOldVolumes } from '../commands/volume.js';
import { MISSING_VOLUME, post } from '../connect/request.js';
import { refuseDroppedLimits } from '../container/create.js';
import { readContainerFile, writeContainerFiles } from '../container/files.js';
import type { ContainerSettings } from '../container/settings.js';
import type { ReadyEngine } from '../ready.js';
import { podmanSpec } from './spec.js';

const KIND = 'seccomp';
const FILE = 'profile.json';
const MAX_VOLUMES = 64;
const OPTION = 'seccomp=';

/**
 * Podman takes a profile only as a path on its own host, which may be another machine. So the profile is put in a volume,
 * which no running container mounts.
 */
async function profilePath(engine: ReadyEngine, profile: string): Promise<string> {
  const folder = `/${KIND}`;
  const content = Buffer.from(profile);
  async function amend(container: Docker.Container): Promise<void> {
    if ((await readContainerFile(container, `${folder}/${FILE}`))?.equals(content)) return;
    await writeContainerFiles(container, folder, [{ name: FILE, mode: 0o444, content }]);
    await removeOldVolumes(engine.docker, KIND, MAX_VOLUMES);
  }
  const name = `hardwall-${KIND}-${createHash('sha256').update(content).digest('hex').slice(0, 32)}`;
  return `${(await ensureVolume(engine, { name, kind: KIND, folder, amend })).folder}/${FILE}`;
}

/** Does on Podman what `createContainer` does on Docker. */
export async function createOnPodman(engine: ReadyEngine, name: string, settings: ContainerSettings): Promise<void> {
  const options: string[] = settings.HostConfig.SecurityOpt;
  const profile = options.find((option) => option.startsWith(OPTION))!.slice(OPTION.length);
  const path = await profilePath(engine, profile);
  const created = post(engine.docker, '/libpod/containers/create', {}, podmanSpec(name, settings, path));
  // A prune may have taken the profile's volume meanwhile.
  const explain = (error: Error): never => {
    throw error.message.includes(`${path}: no such file`) ? new Error(`${MISSING_VOLUME}: ${error.message}`) : error;
  };
  refuseDroppedLimits(await created.catch(explain));
}
