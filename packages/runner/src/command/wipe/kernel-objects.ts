// The objects that the kernel keeps for a container's namespaces after the processes that made them have gone.

import { closeSync, constants, existsSync, readFileSync } from 'node:fs';
import { constants as os } from 'node:os';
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

/** These are called by number, because glibc had them in another library before 2.34. */
const [MQ_OPEN, MQ_UNLINK] = process.arch === 'x64' ? [240, 241] : [180, 181];
const RLIMIT_MSGQUEUE = 12;
/** The kernel charges 97 bytes for the smallest queue, so this is room for one and not for two. */
const ONE_QUEUE_BYTES = 150n;

/**
 * Whether a POSIX message queue may be left. Queues cannot be listed while /dev/mqueue is masked. But each is charged to
 * its user, so with a limit that has room for only one, a new queue can be made only if there is no other.
 */
export function mayHavePosixQueues(): boolean {
  const limit = new BigUint64Array(2);
  libc.getrlimit(RLIMIT_MSGQUEUE, limit);
  if (limit[1] === 0n) return false;
  if (libc.setrlimit(RLIMIT_MSGQUEUE, BigUint64Array.of(ONE_QUEUE_BYTES, limit[1]!)) !== 0) return true;
  const oneByte = BigInt64Array.of(0n, 1n, 1n, 0n, 0n, 0n, 0n, 0n);
  const fd: number = libc.syscall(MQ_OPEN, 'hardwall', constants.O_CREAT | constants.O_EXCL, 0o600, oneByte);
  const errno = libc.errno();
  libc.setrlimit(RLIMIT_MSGQUEUE, limit);
  if (fd < 0) return errno !== os.errno.ENOSYS;
  closeSync(fd);
  return libc.syscall(MQ_UNLINK, 'hardwall', 0, 0, null) !== 0;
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
