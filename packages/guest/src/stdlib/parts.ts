import type buffer from '../lazy/buffer.js';
import type events from '../lazy/events.js';
import type exception from '../lazy/exception.js';
import type inspect from '../lazy/inspect.js';
import type streams from '../lazy/streams.js';
import type text from '../lazy/text.js';
import type url from '../lazy/url.js';
import { host } from './scope.js';

interface Parts {
  buffer: typeof buffer;
  events: typeof events;
  exception: typeof exception;
  inspect: typeof inspect;
  streams: typeof streams;
  text: typeof text;
  url: typeof url;
}

/** Loads another part of the library. Importing its code instead would bundle a second copy of its classes. */
export function loadPart<Name extends keyof Parts>(name: Name): ReturnType<Parts[Name]> {
  return host.load(name);
}
