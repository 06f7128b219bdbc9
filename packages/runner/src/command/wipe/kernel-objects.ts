// The objects that the kernel keeps for a container's namespaces after the processes that made them have gone.

import { existsSync, readFileSync } from 'node:fs';
import { errnoError } from '../files/root.js';
import { libc } from '../libc.js';

const IPC_RMID = 0;
const REMOVERS: Record<string, (id: number) => number> = {
  shm: (id) => libc.shmctl(id, IPC_RMID, null),
  sem: (id) => libc.semctl(id, 0, IPC_RMID, null),
  msg: (id) => libc.msgctl(id, IPC_RMID, null),
};
/** A kernel that is built without System V IPC has no such folder. */
const KINDS = existsSync('/proc/sysvipc') ? Object.keys(REMOVERS) : [];

function idsOf(kind: string): number[] {
  const [heading, ...rows] = readFileSync(`/proc/sysvipc/${kind}`, 'utf8').trim().split('\n');
  if (!heading) throw errnoError('ENODATA');
  return rows.map((row) => Number(row.trim().split(/\s+/)[1]));
}

/** Removes System V shared memory, semaphores and message queues. */
export function removeSystemVObjects(): void {
  for (const kind of KINDS) {
    const ids = idsOf(kind);
    for (const id of ids) REMOVERS[kind]!(id);
    if (ids.length > 0 && idsOf(kind).length > 0) throw errnoError('EBUSY');
  }
}

/**
 * Counts the sockets of every family, and apart from them the TCP connections in TIME_WAIT. A socket can outlast its
 * process while it has data to send, or while its descriptor is in flight in a message to another socket.
 */
export function countSockets(): { open: number; timeWait: number } {
  const counts = /^sockets: used (\d+)\nTCP: .* tw (\d+)/.exec(readFileSync('/proc/self/net/sockstat', 'utf8'));
  if (!counts) throw errnoError('ENODATA');
  return { open: Number(counts[1]), timeWait: Number(counts[2]) };
}
