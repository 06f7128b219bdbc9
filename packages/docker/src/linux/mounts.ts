// Mounts the made-up files, and the command's own /etc/passwd and /etc/group, from a volume.
//
// The volume is named by a hash of all that decides its content, so processes and versions can share an engine. It is
// mounted whole at /sys/devices, which keeps the engine from removing it while a container needs it. Single files are
// bound by their paths on the engine's host, because mounting part of a volume needs Docker 26.

import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import type Docker from 'dockerode';
import { fillVolume, removeOldVolumes, VOLUME_LABEL } from '../commands/volume.js';
import { readContainerFile, writeContainerFiles } from '../container/files.js';
import type { ReadyEngine } from '../ready.js';
import { type Accounts, userName, withUser } from './accounts.js';
import { cpuFiles, type Machine, procFiles } from './machine.js';

const KIND = 'linux';
const MOUNT_POINT = '/sys/devices';
/** A volume has the accounts of this many consecutive uids, so that few of a sandbox's containers need a new one. */
const UIDS_PER_VOLUME = 16;
const MAX_VOLUMES = 64;
/**
 * This empty file is written last. The engine refuses to bind a missing file, so no container starts on a volume that
 * is half filled.
 */
const LAST_FILE = 'hardwall/proc/diskstats';

const writes = new WeakMap<ReadyEngine, Map<string, Promise<boolean>>>();

export interface LinuxVolume {
  name: string;
  /** The contents, by path, in the order of writing. */
  files: Map<string, string>;
  /** For each path in the container, the file that is bound there. */
  binds: Map<string, string>;
}

export function planVolume(machine: Machine, accounts: Accounts, uid: number): LinuxVolume {
  const files = new Map<string, string>();
  const binds = new Map<string, string>();
  const user = userName(accounts);
  const firstUid = uid - (uid % UIDS_PER_VOLUME);
  for (let id = firstUid; id < firstUid + UIDS_PER_VOLUME; id++) {
    for (const [name, text] of Object.entries(withUser(accounts, user, id))) {
      files.set(`hardwall/${id}/${name}`, text);
      if (id === uid) binds.set(`/etc/${name}`, `hardwall/${id}/${name}`);
    }
  }
  for (const [path, text] of Object.entries(cpuFiles(machine))) files.set(`system/cpu/${path}`, text);
  for (const [name, text] of Object.entries({ ...procFiles(machine), [posix.basename(LAST_FILE)]: '' })) {
    files.set(`hardwall/proc/${name}`, text);
    binds.set(`/proc/${name}`, `hardwall/proc/${name}`);
  }
  const hash = createHash('sha256').update(JSON.stringify([...files]));
  return { name: `hardwall-${KIND}-${hash.digest('hex').slice(0, 32)}`, files, binds };
}

/** `folder` is where the volume is on the engine's host. */
export function mountsOf({ name, binds }: LinuxVolume, folder: string): Docker.MountSettings[] {
  const VolumeOptions = { NoCopy: true, Labels: { [VOLUME_LABEL]: KIND } } as never;
  return [
    ...[...binds].map(([Target, path]): Docker.MountSettings => ({
      Type: 'bind',
      Source: `${folder}/${path}`,
      Target,
      ReadOnly: true,
    })),
    { Type: 'volume', Source: name, Target: MOUNT_POINT, ReadOnly: true, VolumeOptions },
  ];
}

async function write(engine: ReadyEngine, { name, files }: LinuxVolume): Promise<boolean> {
  const folder = `/${KIND}`;
  async function amend(container: Docker.Container): Promise<boolean> {
    if (await readContainerFile(container, `${folder}/${LAST_FILE}`)) return false;
    const entries = [...files].map(([path, text]) => ({
      name: path,
      mode: 0o444,
      content: Buffer.from(text, 'latin1'),
    }));
    await writeContainerFiles(container, folder, entries);
    return true;
  }
  const wrote = await fillVolume(engine, { name, kind: KIND, folder, amend });
  await removeOldVolumes(engine.docker, KIND, MAX_VOLUMES);
  return wrote === true;
}

/** Fills the volume unless it is complete, and says whether it did. Containers that start together share one attempt. */
export function writeVolume(engine: ReadyEngine, volume: LinuxVolume): Promise<boolean> {
  const running = writes.get(engine) ?? new Map<string, Promise<boolean>>();
  writes.set(engine, running);
  const writing = running.get(volume.name) ?? write(engine, volume).finally(() => running.delete(volume.name));
  running.set(volume.name, writing);
  return writing;
}
