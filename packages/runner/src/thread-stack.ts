// A guest may use the whole stack of its isolate's thread, which the addon creates at the system's default size. That
// follows `ulimit -s` on glibc, and is 128 KiB on musl. macOS and Windows have no way to change it.

import { loadKoffi } from './ffi.js';

const STACK_BYTES = 8 * 1024 * 1024;
/** This is larger than any libc's pthread_attr_t. */
const ATTRIBUTES_BYTES = 128;

/** Sets the stack size of every thread that is created from now on. */
export function setThreadStackSize(): void {
  if (process.platform !== 'linux') return;
  try {
    const libc = loadKoffi().load(null);
    const attributes = Buffer.alloc(ATTRIBUTES_BYTES);
    libc.func('int pthread_attr_init(void *attributes)')(attributes);
    libc.func('int pthread_attr_setstacksize(void *attributes, size_t size)')(attributes, STACK_BYTES);
    libc.func('int pthread_setattr_default_np(void *attributes)')(attributes);
  } catch {
    // A stack of another size is still guarded, and running out of it is a RangeError.
  }
}
