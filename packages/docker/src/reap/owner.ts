import { randomBytes } from 'node:crypto';
import { readFileSync, readlinkSync, statSync } from 'node:fs';
import { homedir, hostname } from 'node:os';

export const OWNER_LABEL = 'hardwall.owner';
const SCOPE_LABEL = 'hardwall.owner.scope';
const PID_LABEL = 'hardwall.owner.pid';
const START_TIME_LABEL = 'hardwall.owner.birth';

/** Identifies the sandbox that owns a container. The labels let another process tell whether the owner is alive. */
export interface Owner {
  id: string;
  labels: Record<string, string>;
}

/** Returns an empty string if the read fails. Only Linux has /proc, and it may hide other users' processes. */
function orEmpty(read: () => string): string {
  try {
    return read().trim();
  } catch {
    return '';
  }
}

/** Names the scope in which our process ids are valid: this machine, this boot and these namespaces. */
function scope(): string {
  const boot = orEmpty(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'));
  const namespaces = ['pid', 'time'].map((kind) => orEmpty(() => readlinkSync(`/proc/self/ns/${kind}`)));
  // Only Linux has a boot id, and two Macs often have one host name. When its home folder was made tells them apart.
  const machine = boot || orEmpty(() => String(statSync(homedir()).birthtimeMs));
  return [hostname(), process.platform, machine, ...namespaces].join(' ').trim();
}

function processStat(pid: number): { state: string; startTime: string } {
  const stat = orEmpty(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return { state: fields[0] ?? '', startTime: fields[19] ?? '' };
}

/** Returns the labels that are put on every container that this process starts. */
export function processLabels(): Record<string, string> {
  return {
    [SCOPE_LABEL]: scope(),
    [PID_LABEL]: String(process.pid),
    [START_TIME_LABEL]: processStat(process.pid).startTime,
  };
}

export function newOwner(): Owner {
  const id = randomBytes(8).toString('hex');
  return { id, labels: { [OWNER_LABEL]: id, ...processLabels() } };
}

/**
 * Tells whether a container's owner is alive. The answer is `unknown` if the owner shares the engine from another
 * machine or from another container. It is also `unknown` if a process has the owner's id and its start time cannot be
 * read, as on macOS and Windows, because that process may be a later one.
 */
export function ownerState(labels: Record<string, string>): 'alive' | 'dead' | 'unknown' {
  const pid = Number(labels[PID_LABEL]);
  if (labels[SCOPE_LABEL] !== scope() || !(pid > 0)) return 'unknown';
  try {
    process.kill(pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ESRCH') return 'dead';
  }
  const { state, startTime } = processStat(pid);
  if (state === 'Z') return 'dead';
  if (!startTime || !labels[START_TIME_LABEL]) return 'unknown';
  return startTime === labels[START_TIME_LABEL] ? 'alive' : 'dead';
}
