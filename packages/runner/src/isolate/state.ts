import type { RunMessage } from '@hardwall/protocol/messages';
import { SubtleService } from '../subtle/index.js';
import type { GuestIsolate } from './isolate.js';
import { ScriptRegistry } from './scripts.js';

/** An isolate, with the runner's state that lasts exactly as long as it does. */
export interface IsolateState {
  isolate: GuestIsolate;
  scripts: ScriptRegistry;
  subtle: SubtleService;
}

/** An isolate that has been given a program to run. */
export interface AssignedIsolate extends IsolateState {
  /** The most recent run request. A later call to a function that it returned runs under the same settings. */
  request: RunMessage;
}

export function createIsolateState(isolate: GuestIsolate): IsolateState {
  return { isolate, scripts: new ScriptRegistry(), subtle: new SubtleService() };
}
