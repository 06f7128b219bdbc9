import { toCallFailure } from '@hardwall/protocol/call-failure';
import { notify } from './notify.js';

export interface EventError {
  name: string;
  message: string;
  code?: string | number;
}

type EventFields =
  | {
      type: 'start';
      /** The source of a program or a preset. */
      code?: string;
      language?: string;
      command?: string;
      args?: readonly string[];
    }
  | { type: 'call'; callId: string; name: string; args: unknown[] }
  | { type: 'approval'; callId: string; name: string; approved: boolean; reason?: string }
  | { type: 'return'; callId: string; name: string; value?: unknown; error?: EventError }
  /** `status` is the result's, or `error` if the call rejects. */
  | { type: 'end'; status: string; error?: EventError };

/** What `onEvent` receives. Later releases may add types. */
export type RunEvent = EventFields & { runId: string; time: Date };
export type OnEvent = (event: RunEvent) => void;
export type StartFields = Omit<Extract<EventFields, { type: 'start' }>, 'type'>;
export type Emit = (fields: EventFields) => void;

/** A listener gets a copy, so that it cannot change what a tool is given. What cannot be copied is left out. */
function copyOf<T>(value: T): T | undefined {
  try {
    return structuredClone(value);
  } catch {
    return undefined;
  }
}

/** Gives nothing if there is no listener, so that `emit?.(…)` then costs nothing. */
export function emitter(onEvent: OnEvent | undefined, runId: string): Emit | undefined {
  if (!onEvent) return undefined;
  return (fields) => {
    const event = { runId, time: new Date(), ...fields };
    if (event.type === 'call') event.args = event.args.map(copyOf);
    if (event.type === 'return' && 'value' in event) event.value = copyOf(event.value);
    notify('onEvent', onEvent, event);
  };
}

export function eventError(thrown: unknown): EventError {
  const { name, message, code } = toCallFailure(thrown);
  return { name, message, ...(code !== undefined && { code }) };
}

/** Reports the end of `work`, whether it gives a result or rejects. */
export async function reportEnd<T extends { status: string; error?: unknown }>(
  emit: Emit,
  work: Promise<T>,
): Promise<T> {
  const result = await work.catch((error: unknown) => {
    emit({ type: 'end', status: 'error', error: eventError(error) });
    throw error;
  });
  emit({ type: 'end', status: result.status, ...(result.error ? { error: eventError(result.error) } : {}) });
  return result;
}

/** A run's own listener is added to its sandbox's, so that it cannot hide the run from an audit. */
export function bothListeners(first: OnEvent | undefined, second: OnEvent | undefined): OnEvent | undefined {
  if (!first || !second || first === second) return first ?? second;
  return (event) => {
    notify('onEvent', first, event);
    notify('onEvent', second, event);
  };
}
