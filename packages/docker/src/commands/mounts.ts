// The two read-only volumes of a command's container.

import { buffer } from 'node:stream/consumers';
import { RUNNER_MOUNT } from '@hardwall/protocol/command';
import type Docker from 'dockerode';
import { request } from '../connect/request.js';
import { HOSTNAME } from '../container/settings.js';
import type { ReadyEngine } from '../engine.js';
import { archive } from '../image/archive.js';
import { ensureVolume, type VolumePlan } from './volume.js';

const HOSTS = Buffer.from(`127.0.0.1\tlocalhost\n::1\tlocalhost ip6-localhost ip6-loopback\n127.0.0.1\t${HOSTNAME}\n`);

/** The hosts file comes last, as the sign that all is done. */
const OUR_FILES = [
  // The runner's loader would obey the image's list, and gVisor ignores the mask over it.
  { name: 'ld.so.preload', mode: 0o644, content: Buffer.alloc(0) },
  { name: 'hosts', mode: 0o644, content: HOSTS },
];

/** Running containers read these files, and to write one is to remove it first, so it is done only once. */
async function amendEtc(container: Docker.Container): Promise<void> {
  const tar = await request(async (abortSignal) =>
    buffer(await container.getArchive({ path: '/etc/hosts', abortSignal })),
  );
  if (tar.includes(HOSTS)) return;
  const files = await buffer(archive(OUR_FILES));
  await request((abortSignal) => container.putArchive(files, { path: '/etc', abortSignal } as { path: string }));
}

/**
 * With its networking disabled the engine leaves /etc/hosts empty, whatever the image has there, and `localhost` has no
 * address; enabled, it slows each start. A volume cannot be one file, so the image's whole /etc is copied.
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
  // In turn, so that a failure leaves no filling under way.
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
