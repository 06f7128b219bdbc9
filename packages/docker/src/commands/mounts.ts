// Prepares the two read-only volumes that a command's container mounts: the runner's files, and /etc.

import { RUNNER_MOUNT } from '@hardwall/protocol/command';
import type Docker from 'dockerode';
import { readContainerFile, writeContainerFiles } from '../container/files.js';
import { HOSTNAME } from '../container/settings.js';
import type { ReadyEngine } from '../ready.js';
import type { Accounts } from '../linux/accounts.js';
import type { LinuxSpec } from '../linux/start.js';
import { ensureVolume, MUST_EXIST, type VolumePlan } from './volume.js';

const HOSTS = Buffer.from(`127.0.0.1\tlocalhost\n::1\tlocalhost ip6-localhost ip6-loopback\n127.0.0.1\t${HOSTNAME}\n`);

/** A copy of the image's accounts, as JSON. It is written last, so it also shows that the volume is complete. */
const ACCOUNTS_FILE = '.hardwall-accounts';

async function readAccounts(container: Docker.Container): Promise<Accounts | undefined> {
  const saved = await readContainerFile(container, `/etc/${ACCOUNTS_FILE}`);
  try {
    return saved && (JSON.parse(saved.toString()) as Accounts);
  } catch {
    // Whoever was writing it died.
    return undefined;
  }
}

/**
 * Writes our files into the volume unless they are already there, and returns the image's accounts. Docker removes a
 * file before it replaces it, so writing again would disturb running containers that read it.
 */
async function amendEtc(container: Docker.Container): Promise<Accounts> {
  const saved = await readAccounts(container);
  if (saved) return saved;
  const read = async (path: string): Promise<Buffer> => (await readContainerFile(container, path)) ?? Buffer.alloc(0);
  const [passwd, group] = [await read('/etc/passwd'), await read('/etc/group')];
  const accounts = { passwd: passwd.toString('latin1'), group: group.toString('latin1') };
  const files = {
    // The runner's dynamic loader would load every library in the image's own list. We also mask this path, but gVisor
    // ignores the mask.
    'ld.so.preload': Buffer.alloc(0),
    hosts: HOSTS,
    // Files are mounted over these two, so they must exist and not be links.
    passwd,
    group,
    [ACCOUNTS_FILE]: Buffer.from(JSON.stringify(accounts)),
  };
  const entries = Object.entries(files).map(([name, content]) => ({ name, mode: 0o644, content }));
  await writeContainerFiles(container, '/etc', entries);
  return accounts;
}

/** Other versions of Hardwall may share the engine, so raise the number in the name when `amendEtc` changes. */
export const etcVolumeName = (imageId: string): string => `hardwall-etc2-${imageId.replace(/^\w+:/, '')}`;

/**
 * This volume exists to give the container a hosts file. When networking is disabled, the engine leaves /etc/hosts
 * empty, whatever the image has there, so `localhost` does not resolve. Enabling networking would slow every start. A
 * volume cannot be a single file, so it holds a copy of the image's whole /etc.
 */
const etcVolume = (imageId: string): VolumePlan<Accounts> => ({
  name: etcVolumeName(imageId),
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

export async function ensureMounts(
  engine: ReadyEngine,
  imageId: string,
): Promise<{ mounts: Docker.MountSettings[] } & Pick<LinuxSpec, 'accounts' | 'folderOf'>> {
  const [runner, etc] = [runnerVolume(engine), etcVolume(imageId)];
  // The volumes are prepared one at a time, so that no copy is still running when we report a failure.
  await ensureVolume(engine, runner);
  const { folder, amended: accounts } = await ensureVolume(engine, etc);
  return {
    mounts: [runner, etc].map((plan) => ({
      Type: 'volume',
      Source: plan.name,
      Target: plan.folder,
      ReadOnly: true,
      VolumeOptions: MUST_EXIST as never,
    })),
    accounts,
    // The engine keeps its volumes side by side, so one's folder gives the others' without a request.
    folderOf: (volume) => folder.replace(etc.name, volume),
  };
}
