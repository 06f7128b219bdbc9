// A program that forgets `await` uses a tool's promise as if it were the result. V8's error for that, such as "rows.map
// is not a function", does not mention the promise. So a tool's promise notes any read of a property that it lacks.

import { indexOf, slice } from '@hardwall/protocol/codec/intrinsics';

const promisePrototype = Promise.prototype;
const { create, freeze, setPrototypeOf } = Object;
const { get } = Reflect;
const { iterator } = Symbol;
const NativeProxy = Proxy;

/** Watching slows a call down, and this mistake shows early, so only each tool's first calls in a run are watched. */
const WATCHED_CALLS = 16;

let runs = 0;
/** The latest such read. It is forgotten if that promise is then awaited. */
let misuse: { tool: string; promise: unknown; key: string | symbol } | undefined;

function watchingPrototype(tool: string): object {
  const handler = {
    __proto__: null,
    get(target: object, key: string | symbol, promise: unknown): unknown {
      // Both `await` and `then` read a promise's constructor.
      if (key === 'constructor' && misuse?.promise === promise) misuse = undefined;
      const isData = typeof key === 'string' ? key !== 'toJSON' : key === iterator;
      if (isData && !(key in target)) misuse = { tool, promise, key: key as string };
      return get(target, key, promise);
    },
  };
  return new NativeProxy(freeze(create(promisePrototype)), handler);
}

/** Returns a function that makes a promise of this tool note its misuse. */
export function misuseWatcher(tool: string): (promise: Promise<unknown>) => Promise<unknown> {
  let prototype: object | undefined;
  let watchedInRun = -1;
  let watched = 0;
  return (promise) => {
    if (watchedInRun !== runs) watched = 0;
    watchedInRun = runs;
    return watched++ < WATCHED_CALLS ? setPrototypeOf(promise, (prototype ??= watchingPrototype(tool))) : promise;
  };
}

export function forgetMisuse(): void {
  runs++;
  misuse = undefined;
}

/** Adds a hint to an error's message, if a promise was misused in a way that leads to this error. */
export function withAwaitHint(name: string, message: string): string {
  if (!misuse || name !== 'TypeError') return message;
  const { tool, key } = misuse;
  const says = (part: string): boolean => indexOf(message, part) >= 0;
  const follows =
    says('iterable') || (typeof key === 'string' && (says(`${key} is not a function`) || says('undefined')));
  if (!follows) return message;
  const use = typeof key === 'symbol' ? 'iterated over' : `read "${slice(key, 0, 100)}" from`;
  const stop = slice(message, -1) === '.' ? '' : '.';
  return `${message}${stop} The program ${use} the promise that ${tool} returned. Await it first: (await ${tool}(…)).`;
}
