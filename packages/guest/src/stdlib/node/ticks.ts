import { host } from '../scope.js';
import { requireFunction } from './errors.js';

let queue: (() => unknown)[] = [];

/** The core calls this after the program's first turn and after each timer, so that ticks come before promises. */
export function runTicks(): void {
  while (queue.length > 0) {
    const due = queue;
    queue = [];
    for (const callback of due) {
      try {
        callback();
      } catch (error) {
        host.reportError(error);
      }
    }
  }
}

export function nextTick(callback: unknown, ...args: unknown[]): void {
  requireFunction('callback', callback);
  if (queue.push(() => callback(...args)) === 1) queueMicrotask(runTicks);
}

export function dropTicks(): void {
  queue = [];
}
