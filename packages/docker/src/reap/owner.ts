import { randomBytes } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';

export const OWNER_LABEL = 'hardwall.owner';
const SCOPE_LABEL = 'hardwall.owner.scope';
const PID_LABEL = 'hardwall.owner.pid';
const BIRTH_LABEL = 'hardwall.owner.birth';

/** One sandbox, and the labels by which another process can tell whether it still lives. */
export interface Owner {
  id: string;
  labels: Record<string, string>;
}

/** Only Linux has /proc, and it may hide other users' processes. */
function fromProc(read: () => string): string {
  try {
    return read().trim();
  } catch {
    return '';
  }
}

/** Where our pids mean something: this machine, since this boot, in these namespaces. */
function scope(): string {
  const boot = fromProc(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'));
  const namespaces = ['pid', 'time'].map((kind) => fromProc(() => readlinkSync(`/proc/self/ns/${kind}`)));
  return [hostname(), process.platform, boot, ...namespaces].join(' ').trim();
}

function processStat(pid: number): { state: string; birth: string } {
  const stat = fromProc(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return { state: fields[0] ?? '', birth: fields[19] ?? '' };
}

/** The labels that every container of this process has. */
export function processLabels(): Record<string, string> {
  return { [SCOPE_LABEL]: scope(), [PID_LABEL]: String(process.pid), [BIRTH_LABEL]: processStat(process.pid).birth };
}

export function newOwner(): Owner {
  const id = randomBytes(8).toString('hex');
  return { id, labels: { [OWNER_LABEL]: id, ...processLabels() } };
}

/** `unknown` for an owner on another machine, or in another container, that shares the engine. */
export function ownerState(labels: Record<string, string>): 'alive' | 'dead' | 'unknown' {
  const pid = Number(labels[PID_LABEL]);
  if (labels[SCOPE_LABEL] !== scope() || !(pid > 0)) return 'unknown';
  try {
    process.kill(pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ESRCH') return 'dead';
  }
  const { state, birth } = processStat(pid);
  const pidReused = birth && labels[BIRTH_LABEL] && birth !== labels[BIRTH_LABEL];
  return state === 'Z' || pidReused ? 'dead' : 'alive';
}
