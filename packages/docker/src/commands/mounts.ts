// Prepares the two read-only volumes that a command's container mounts: the runner's files, and /etc.

import { buffer } from 'node:stream/consumers';
import { RUNNER_MOUNT } from '@hardwall/protocol/command';
import type Docker from 'dockerode';
import { request } from '../connect/request.js';
import { HOSTNAME } from '../container/settings.js';
import type { ReadyEngine } from '../engine.js';
import { archive } from '../image/archive.js';
import { ensureVolume, type VolumePlan } from './volume.js';

const HOSTS = Buffer.from(`127.0.0.1\tlocalhost\n::1\tlocalhost ip6-localhost ip6-loopback\n127.0.0.1\t${HOSTNAME}\n`);

/** The files that we write into the /etc volume. `hosts` is written last, so its content shows that all are there. */
const ETC_FILES = [
  // The runner's dynamic loader would load every library in the image's own list. We also mask this path, but gVisor
  // ignores the mask.
  { name: 'ld.so.preload', mode: 0o644, content: Buffer.alloc(0) },
  { name: 'hosts', mode: 0o644, content: HOSTS },
];

/**
 * Writes our files into the volume unless they are already there. Docker removes a file before it replaces it, so
 * writing again would disturb running containers that read it.
 */
async function amendEtc(container: Docker.Container): Promise<void> {
  const tar = await request(async (abortSignal) =>
    buffer(await container.getArchive({ path: '/etc/hosts', abortSignal })),
  );
  if (tar.includes(HOSTS)) return;
  const files = await buffer(archive(ETC_FILES));
  await request((abortSignal) => container.putArchive(files, { path: '/etc', abortSignal } as { path: string }));
}

/**
 * This volume exists to give the container a hosts file. When networking is disabled, the engine leaves /etc/hosts
 * empty, whatever the image has there, so `localhost` does not resolve. Enabling networking would slow every start. A
 * volume cannot be a single file, so it holds a copy of the image's whole /etc.
 */
const etcVolume = (imageId: string): VolumePlan => ({
  name: `hardwall-etc-${imageId.replace(/^\w+:/, '')}`,
  kind: 'etc',
  image: imageId,
  folder: '/etc',
  amend: amendEtc,
});

const runnerVolume = ({ runnerImage }: ReadyEngine): VolumePlan => ({
  name: runnerImage.replace(':', '-'),
  kind: 'runner',
  image: runnerImage,
  folder: RUNNER_MOUNT,
});

export async function ensureMounts(engine: ReadyEngine, imageId: string): Promise<Docker.MountSettings[]> {
  const mounts: Docker.MountSettings[] = [];
  // The volumes are prepared one at a time, so that no copy is still running when we report a failure.
  for (const plan of [runnerVolume(engine), etcVolume(imageId)]) {
    const Source = await ensureVolume(engine, plan);
    mounts.push({
      Type: 'volume',
      Source,
      Target: plan.folder,
      ReadOnly: true,
      VolumeOptions: { NoCopy: true } as never,
    });
  }
  return mounts;
}
