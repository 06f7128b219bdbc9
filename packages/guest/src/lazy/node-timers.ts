import type { Library } from '../library.js';
import { abortError } from '../stdlib/node/errors.js';

interface Options {
  signal?: AbortSignal | undefined;
  ref?: boolean | undefined;
}

function wait<T>(start: (done: () => void) => { unref(): unknown }, value: T, options: Options = {}): Promise<T> {
  return new Promise((resolve, reject) => {
    const { signal, ref = true } = options;
    if (signal?.aborted) throw abortError(signal);
    const onAbort = (): void => {
      clearTimeout(timer as NodeJS.Timeout);
      reject(abortError(signal!));
    };
    const timer = start(() => {
      signal?.removeEventListener('abort', onAbort);
      resolve(value);
    });
    if (!ref) timer.unref();
    signal?.addEventListener('abort', onAbort, { once: true });
  });
}

const promises = {
  setTimeout: (delay?: number, value?: unknown, options?: Options) =>
    wait((done) => setTimeout(done, delay), value, options),
  setImmediate: (value?: unknown, options?: Options) => wait(setImmediate, value, options),
  async *setInterval(delay?: number, value?: unknown, options?: Options): AsyncGenerator<unknown> {
    for (let dueAt = Date.now(); ;) {
      dueAt += Math.max(delay ?? 1, 1);
      yield await promises.setTimeout(dueAt - Date.now(), value, options);
    }
  },
  scheduler: {
    wait: (delay: number, options?: Options): Promise<unknown> => promises.setTimeout(delay, undefined, options),
    yield: (): Promise<unknown> => promises.setImmediate(),
  },
};

const timers = { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate, promises };

export default (() => ({ timers, promises })) satisfies Library<object>;
