import type { RunMessage } from '@hardwall/protocol/messages';
import { SubtleService } from '../subtle/index.js';
import type { GuestIsolate } from './isolate.js';
import { Sources } from './sources.js';

/** An isolate and what lasts as long as it does. */
export interface Premises {
  isolate: GuestIsolate;
  sources: Sources;
  subtle: SubtleService;
}

export interface Tenancy extends Premises {
  /** The last program, whose settings a call to one of its functions runs under. */
  request: RunMessage;
}

export function vacant(isolate: GuestIsolate): Premises {
  return { isolate, sources: new Sources(), subtle: new SubtleService() };
}
