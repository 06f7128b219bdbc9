// A guest may use the whole stack of its isolate's thread, which the addon creates at the system's default size. That
// follows `ulimit -s` on glibc, and is 128 KiB on musl. macOS and Windows have no way to change it.

import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Koffi from 'koffi';

const STACK_BYTES = 8 * 1024 * 1024;
/** This is larger than any libc's pthread_attr_t. */
const ATTRIBUTES_BYTES = 128;

const readProc = (name: string): string =>
  existsSync(`/proc/self/${name}`) ? readFileSync(`/proc/self/${name}`, 'latin1') : '';

/** Sets the stack size of every thread that is created from now on. */
export function setThreadStackSize(): void {
  if (process.platform !== 'linux') return;
  const maps = readProc('maps');
  const glibc = /\/libc(\.so\.6|-2\.)/.test(maps);
  // The usual machine needs no change, and is spared the loading of koffi.
  if (glibc && Number(/^Max stack size +(\d+)/m.exec(readProc('limits'))?.[1]) === STACK_BYTES) return;

  // The package has a build for each architecture, and the runner image has only its own.
  const flavour = join(__dirname, '..', 'koffi', glibc ? 'linux' : 'musl');
  const addon = [`${flavour}_${process.arch}.node`, `${flavour}.node`].find((file) => existsSync(file));
  if (!maps || !addon) return;
  try {
    const libc = (createRequire(__filename)(addon) as typeof Koffi).load(null);
    const attributes = Buffer.alloc(ATTRIBUTES_BYTES);
    libc.func('int pthread_attr_init(void *attributes)')(attributes);
    libc.func('int pthread_attr_setstacksize(void *attributes, size_t size)')(attributes, STACK_BYTES);
    libc.func('int pthread_setattr_default_np(void *attributes)')(attributes);
  } catch {
    // A stack of another size is still guarded, and running out of it is a RangeError.
  }
}
