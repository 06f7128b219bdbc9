import EventEmitter from 'events/events.js';
import type { Library } from '../library.js';
import { addAbortListener, on, once } from '../stdlib/node/await-events.js';

const errorMonitor = Symbol('events.errorMonitor');
const { emit } = EventEmitter.prototype;

// The package is Node 10's module. These are the later additions.
Object.assign(EventEmitter.prototype, {
  emit(this: NodeJS.EventEmitter, name: string | symbol, ...args: unknown[]): boolean {
    if (name === 'error') emit.call(this, errorMonitor, ...args);
    return emit.call(this, name, ...args);
  },
});
Object.assign(EventEmitter, {
  on,
  once,
  addAbortListener,
  errorMonitor,
  getEventListeners: (emitter: NodeJS.EventEmitter, name: string) => emitter.listeners(name),
  getMaxListeners: (emitter: NodeJS.EventEmitter) => emitter.getMaxListeners?.() ?? EventEmitter.defaultMaxListeners,
  setMaxListeners(count: number, ...emitters: NodeJS.EventEmitter[]): void {
    if (emitters.length === 0) EventEmitter.defaultMaxListeners = count;
    for (const emitter of emitters) emitter.setMaxListeners?.(count);
  },
});

export default (() => ({ EventEmitter })) satisfies Library<object>;
