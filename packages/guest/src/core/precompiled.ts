import type { Bridge } from '@hardwall/protocol/bridge';
import { dictionary } from '@hardwall/protocol/codec/intrinsics';

/** An indirect `eval`, so that the evaluated code sees the global scope and none of this module's variables. */
// oxlint-disable-next-line no-eval
export const evaluate: (source: string) => unknown = eval;

/** The functions that the runner compiled while this isolate was idle, by key. None of them has been called. */
export const precompiled: Record<string, unknown> = dictionary();

/** Returns a precompiled function, if there is one. Telling the runner keeps it among those that it precompiles. */
export function takePrecompiled(bridge: Bridge, key: string): unknown {
  if (precompiled[key]) bridge.notify('usedScript', key);
  return precompiled[key];
}
