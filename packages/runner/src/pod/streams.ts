// The node keeps a log of all that a container's first process writes, and none of what an `exec` does. So the host
// starts the link with `exec`, and the link passes its three streams to the first process over a Unix socket.
//
// The `exec` lasts as long as the link does. A run's link ends with its container. A command's link has a container of
// its own, so there the socket serves as the runner's stderr, and the link ends when that closes.

import { closeSync, readSync, writeSync } from 'node:fs';
import { getSystemErrorName } from 'node:util';
import type { Confinement } from '@hardwall/protocol/pod';
import { loadKoffi } from '../ffi.js';

const [AF_UNIX, SOCK_STREAM, SOL_SOCKET, SCM_RIGHTS, POLLIN] = [1, 1, 1, 1, 1];
const [STDIN, STDOUT, STDERR] = [0, 1, 2];
const RETRY_MS = 10;
/** A `sockaddr_un` with an abstract name, which the containers of one Pod share and nothing else can reach. */
const ADDRESS = Buffer.from(`${String.fromCharCode(AF_UNIX)}\0\0hardwall-link`, 'latin1');
/** A `cmsghdr` that carries three descriptors, as 32-bit words. */
const RIGHTS = [28, 0, SOL_SOCKET, SCM_RIGHTS];

/** Calls a function of the C library, and throws if it fails. */
export function call(prototype: string, ...args: unknown[]): number {
  const koffi = loadKoffi();
  const result: number = koffi.load(null).func(prototype)(...args);
  if (result < 0) throw new Error(`${/(\w+)\(/.exec(prototype)![1]} failed with ${getSystemErrorName(-koffi.errno())}`);
  return result;
}

const openSocket = (): number => call('int socket(int, int, int)', AF_UNIX, SOCK_STREAM, 0);

/** Sends or receives one byte, and the descriptors in `control` with it. */
function transfer(name: 'sendmsg' | 'recvmsg', socket: number, control: Int32Array): void {
  const koffi = loadKoffi();
  const piece = koffi.struct({ base: 'void *', length: 'size_t' });
  const fields = { name: 'void *', nameLength: 'uint32_t', pieces: koffi.pointer(piece), count: 'size_t' };
  koffi.struct('msghdr', { ...fields, control: 'void *', controlLength: 'size_t', flags: 'int' });
  const message = { name: null, nameLength: 0, pieces: { base: Buffer.alloc(1), length: 1 }, count: 1, flags: 0 };
  call(`long ${name}(int, msghdr *, int)`, socket, { ...message, control, controlLength: control.byteLength }, 0);
}

/** The link's work. It returns when the first process has ended. */
export function lendStreams(kind: string): void {
  const socket = openSocket();
  const connect = loadKoffi().load(null).func('int connect(int, void *, int)');
  const pause = new Int32Array(new SharedArrayBuffer(4));
  // The first process may still be booting. If it ends instead, so does this one's container.
  while (connect(socket, ADDRESS, ADDRESS.length) < 0) Atomics.wait(pause, 0, 0, RETRY_MS);
  transfer('sendmsg', socket, Int32Array.of(...RIGHTS, STDIN, STDOUT, STDERR, 0));
  if (kind === 'runs') Atomics.wait(pause, 0, 0);
  const buffer = Buffer.alloc(4096);
  for (let length; (length = readSync(socket, buffer)) > 0;) writeSync(STDERR, buffer, 0, length);
}

/** Replaces this process's three streams with the link's. Returns false if no link came in time. */
export function borrowStreams({ kind, waitMs }: Confinement): boolean {
  const listener = openSocket();
  call('int bind(int, void *, int)', listener, ADDRESS, ADDRESS.length);
  call('int listen(int, int)', listener, 1);
  if (call('int poll(void *, long, int)', Int32Array.of(listener, POLLIN), 1, waitMs) === 0) return false;
  const socket = call('int accept(int, void *, void *)', listener, null, null);
  closeSync(listener);
  const control = new Int32Array(RIGHTS.length + 4);
  transfer('recvmsg', socket, control);
  if (RIGHTS.some((word, at) => control[at] !== word)) throw new Error('the link sent no descriptors');
  const lent = control.subarray(RIGHTS.length, -1);
  lent.forEach((descriptor, target) => call('int dup2(int, int)', descriptor, target));
  if (kind === 'commands') call('int dup2(int, int)', socket, STDERR);
  for (const descriptor of [...lent, socket]) closeSync(descriptor);
  return true;
}
