import type { Library } from '../library.js';
import { AbortController, AbortSignal, whenAborted } from '../stdlib/events/abort.js';
import { CustomEvent, Event } from '../stdlib/events/event.js';
import { EventTarget } from '../stdlib/events/target.js';

export default (() => ({
  Event,
  CustomEvent,
  EventTarget,
  AbortController,
  AbortSignal,
  whenAborted,
})) satisfies Library<object>;
