// The launcher needs a pid of its own for a moment, so the container has one more than the caller's limit. At all other
// times an idle thread holds it, so that a command cannot.

import { readdirSync } from 'node:fs';
import { now } from '../../clock.js';
import { bind, OPAQUE_BYTES } from '../libc.js';

const create = bind('int pthread_create(void *thread, void *attributes, void *start, void *argument)');
const join = bind('int pthread_join(uintptr_t thread, void *result)');
const post = bind('int sem_post(void *semaphore)');
const init = bind('int sem_init(void *semaphore, int shared, int value)');
const wait: unknown = bind('void *dlsym(void *library, const char *name)')(null, 'sem_wait');

const semaphore = Buffer.alloc(OPAQUE_BYTES);
const thread = new BigUint64Array(1);
const countThreads = (): number => readdirSync('/proc/self/task').length;
let held = false;
let otherThreads = 0;

/** Calls `start` with the spare pid free. If another command takes it meanwhile, it is claimed after the next start. */
export function withSparePid<T>(start: () => T): T {
  if (held) {
    post(semaphore);
    join(thread[0], null);
    // A thread can be joined slightly before the kernel frees its pid.
    const deadline = now() + 1000;
    while (countThreads() > otherThreads && now() < deadline);
  }
  try {
    return start();
  } finally {
    otherThreads = countThreads();
    init(semaphore, 0, 0);
    held = create(thread, null, wait, semaphore) === 0;
  }
}
