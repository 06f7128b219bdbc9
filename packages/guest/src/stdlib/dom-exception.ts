import type exception from '../lazy/exception.js';
import { host } from './scope.js';

/** Creates a DOMException. Its class is in a library part of its own, which is loaded when the first one is needed. */
export function domException(message: string, name: string): Error {
  return new (host.load<ReturnType<typeof exception>>('exception').DOMException)(message, name);
}
