import { randomBytes } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';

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
function fromProc(read: () => string): string {
  try {
    return read().trim();
  } catch {
    return '';
  }
}

/** Names the scope in which our process ids are valid: this machine, this boot and these namespaces. */
function scope(): string {
  const boot = fromProc(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'));
  const namespaces = ['pid', 'time'].map((kind) => fromProc(() => readlinkSync(`/proc/self/ns/${kind}`)));
  return [hostname(), process.platform, boot, ...namespaces].join(' ').trim();
}

function processStat(pid: number): { state: string; startTime: string } {
  const stat = fromProc(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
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
 * machine or from another container.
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
  const pidReused = startTime && labels[START_TIME_LABEL] && startTime !== labels[START_TIME_LABEL];
  return state === 'Z' || pidReused ? 'dead' : 'alive';
}
