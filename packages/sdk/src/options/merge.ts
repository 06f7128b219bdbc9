import { DEFAULT_LIMITS, invalidOptions, type Limits } from '@hardwall/protocol';
import { bothListeners } from '../lifecycle/events.js';
import { defined } from './parse.js';
import type { RunOptions } from './types.js';

/** Limits merge key by key; every other option replaces the default. */
export function mergeOptions<T extends RunOptions>(defaults: T, given: RunOptions): T {
  if (defaults.trust === 'untrusted' && given.trust === 'semi-trusted') {
    throw invalidOptions(
      "trust cannot be lowered from the sandbox's 'untrusted'. Leave it out, or use another sandbox.",
    );
  }
  const merged = { ...defaults, ...given };
  if (defaults.limits) merged.limits = { ...defaults.limits, ...defined(given.limits) };
  if (defaults.onEvent) merged.onEvent = bothListeners(defaults.onEvent, given.onEvent);
  return merged;
}

export function resolveLimits(given: RunOptions['limits']): Limits {
  const cpuMs = given?.timeoutMs ?? DEFAULT_LIMITS.timeoutMs;
  return { ...DEFAULT_LIMITS, cpuMs, ...(defined(given) as Partial<Limits>) };
}
