// Bindings for the system calls that Node lacks. The constants are Linux's, and the same on x86-64 and ARM64.

import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { RUNNER_MOUNT } from '@hardwall/protocol/command';
import type * as Koffi from 'koffi';

const libcName = existsSync(`${RUNNER_MOUNT}/lib/libc.so.6`) ? 'linux' : 'musl';
// The addon is loaded directly, because koffi's own loader would look for it in a node_modules folder.
const koffi: typeof Koffi = createRequire(__filename)(`${RUNNER_MOUNT}/koffi/${libcName}.node`);
const library = koffi.load(null);

/** This is larger than any libc's posix_spawnattr_t, posix_spawn_file_actions_t, sigset_t or sem_t. */
export const OPAQUE_BYTES = 512;

/** Binds a function of libc that only one file needs. */
export const bind = (prototype: string): Koffi.KoffiFunction => library.func(prototype);

export const PAGE_BYTES: number = bind('int getpagesize()')();

export const libc = {
  prctl: library.func('int prctl(int option, long a, long b, long c, long d)'),
  signal: library.func('void *signal(int number, void *handler)'),
  kill: library.func('int kill(int pid, int signal)'),
  pipe2: library.func('int pipe2(int *fds, int flags)'),
  wait4: library.func('int wait4(int pid, int *status, int options, void *usage)'),
  getrlimit: library.func('int getrlimit(int resource, void *limit)'),
  setrlimit: library.func('int setrlimit(int resource, void *limit)'),
  spawn: library.func(
    'int posix_spawn(int *pid, const char *path, void *actions, void *attributes, const char **argv, const char **env)',
  ),
  actionsInit: library.func('int posix_spawn_file_actions_init(void *actions)'),
  actionsDup2: library.func('int posix_spawn_file_actions_adddup2(void *actions, int from, int to)'),
  actionsDestroy: library.func('int posix_spawn_file_actions_destroy(void *actions)'),
  attributesInit: library.func('int posix_spawnattr_init(void *attributes)'),
  attributesFlags: library.func('int posix_spawnattr_setflags(void *attributes, short flags)'),
  attributesDefaultSignals: library.func('int posix_spawnattr_setsigdefault(void *attributes, void *set)'),
  attributesMask: library.func('int posix_spawnattr_setsigmask(void *attributes, void *set)'),
  ioctl: library.func('int ioctl(int fd, unsigned long request, void *argument)'),
  listAttributes: library.func('long flistxattr(int fd, void *names, size_t size)'),
  removeAttribute: library.func('int fremovexattr(int fd, const void *name)'),
  touch: library.func('int utimes(const char *path, void *times)'),
  shmctl: library.func('int shmctl(int id, int command, void *buffer)'),
  semctl: library.func('int semctl(int id, int number, int command, void *argument)'),
  msgctl: library.func('int msgctl(int id, int command, void *buffer)'),
  syscall: library.func('long syscall(long number, const char *name, long flags, long mode, void *attributes)'),
  errno: (): number => koffi.errno(),
};
