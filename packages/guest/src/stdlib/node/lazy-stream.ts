// `stream` is slow to load, and most programs use a hash or `process.stdout` without treating it as a stream.

import { builtin } from './builtin.js';

const STREAM_MEMBERS = `on once off addListener removeListener prependListener emit listenerCount pipe read write end
  destroy cork uncork setEncoding setDefaultEncoding setMaxListeners writable readable _writableState _readableState`;

/**
 * Returns a base class whose instances turn into streams of this kind when one of a stream's members is first read. An
 * instance keeps the members of its own classes.
 */
function lazyBase(kind: 'Transform' | 'Writable'): new () => object {
  class LazyStream {}

  function becomeStream(instance: object): object {
    const type = builtin('stream')[kind];
    let members = {};
    let layer: object = Object.getPrototypeOf(instance);
    for (; layer !== LazyStream.prototype; layer = Object.getPrototypeOf(layer))
      members = { ...Object.getOwnPropertyDescriptors(layer), ...members };
    Object.setPrototypeOf(instance, Object.create(type.prototype, members));
    Reflect.apply(type, instance, []);
    return instance;
  }

  for (const name of STREAM_MEMBERS.split(/\s+/)) {
    Object.defineProperty(LazyStream.prototype, name, {
      get(this: object): unknown {
        return Object.hasOwn(this, 'constructor') ? undefined : Reflect.get(becomeStream(this), name);
      },
    });
  }
  return LazyStream;
}

export const LazyTransform = lazyBase('Transform');
export const LazyWritable = lazyBase('Writable');
