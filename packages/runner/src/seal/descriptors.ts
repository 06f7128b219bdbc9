// A filter limits what a process can open, and not what it has open already. So these go before the runner is sealed.

import { closeSync, readdirSync, readlinkSync } from 'node:fs';
import type * as Koffi from 'koffi';
import { installProfile } from '../seccomp/install.js';

const STDERR = 2;
const [F_GETFD, FD_CLOEXEC] = [1, 1];
const ENOSYS = 38;
const EVENT_LOOP = /^anon_inode:\[(eventpoll|eventfd)\]$/;

/** Returns each open descriptor but the standard three, with what /proc says that it leads to. */
function openDescriptors(): [descriptor: number, target: string][] {
  return readdirSync('/proc/self/fd').flatMap((name) => {
    try {
      return Number(name) > STDERR ? [[Number(name), readlinkSync(`/proc/self/fd/${name}`)]] : [];
    } catch {
      // This was the descriptor of the listing itself.
      return [];
    }
  });
}

/**
 * libuv gives each event loop an io_uring, whose operations no filter sees, and aborts if it may not use one that it
 * has. So this forbids new rings, and has libuv make the main loop's descriptors again, as it would after a fork. Node's
 * other two loops never use their rings after boot. Call this while no other thread can be waking the main loop.
 */
export function leaveIoUring(koffi: typeof Koffi): void {
  const libuv = koffi.load(null);
  const loop: unknown = libuv.func('void *uv_default_loop()')();
  const remake = libuv.func('int uv_loop_fork(void *loop)');
  installProfile(koffi, {
    defaultAction: 'SCMP_ACT_ALLOW',
    syscalls: [{ names: ['io_uring_setup'], action: 'SCMP_ACT_ERRNO', errnoRet: ENOSYS }],
  });
  if (remake(loop) !== 0) throw new Error('libuv could not make its event loop again without io_uring');
}

/**
 * Closes everything but the standard streams and what libuv's loops wait on: epoll, eventfd, and pipes that have both
 * ends here. That removes the rings, and whatever the caller's process leaked to its children.
 */
// Guard (closed-descriptors): an open file or socket would stay usable under the filter.
export function closeOtherDescriptors(koffi: typeof Koffi): void {
  const fcntl = koffi.load(null).func('int fcntl(int descriptor, int command)');
  const all = openDescriptors();
  const ends = Map.groupBy(all, ([, target]) => target);
  for (const [descriptor, target] of all) {
    const inherited = (fcntl(descriptor, F_GETFD) & FD_CLOEXEC) === 0;
    const internal = EVENT_LOOP.test(target) || (target.startsWith('pipe:') && ends.get(target)!.length === 2);
    // libuv keeps /dev/null open, to have a descriptor to give up when it runs out.
    if (inherited || !(internal || target === '/dev/null')) closeSync(descriptor);
  }
}
