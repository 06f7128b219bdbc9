import type events from '../lazy/events.js';
import type exception from '../lazy/exception.js';
import type inspect from '../lazy/inspect.js';
import type streams from '../lazy/streams.js';
import type text from '../lazy/text.js';
import type url from '../lazy/url.js';
import { host } from './scope.js';

interface Parts {
  events: typeof events;
  exception: typeof exception;
  inspect: typeof inspect;
  streams: typeof streams;
  text: typeof text;
  url: typeof url;
}

/** Another part's exports. Importing its code instead would make a second copy of its classes. */
export function part<Name extends keyof Parts>(name: Name): ReturnType<Parts[Name]> {
  return host.load(name);
}

export function domException(message: string, name: string): Error {
  return new (part('exception').DOMException)(message, name);
}
