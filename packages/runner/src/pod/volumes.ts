import { chmodSync, cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { RUNNER_MOUNT, WRITABLE_MOUNTS } from '@hardwall/protocol/command';
import { EMPTY_FILE, HIDDEN_FILE, INIT_ROOT, OWN_FOLDER } from '@hardwall/protocol/pod';

/** The init container's work: it copies the runner to where a command's image can mount it, and makes its folders. */
export function fillVolumes(): void {
  const runner = `${INIT_ROOT}${RUNNER_MOUNT}`;
  cpSync(RUNNER_MOUNT, runner, { recursive: true });
  writeFileSync(`${runner}/${EMPTY_FILE}`, '');
  const hidden = `${runner}/${HIDDEN_FILE}`;
  mkdirSync(dirname(hidden));
  writeFileSync(hidden, '');
  // The command's user owns this folder, but cannot change its mode on a read-only mount.
  chmodSync(dirname(hidden), 0);
  for (const path of WRITABLE_MOUNTS) mkdirSync(`${INIT_ROOT}${path}/${OWN_FOLDER}`);
}
