import { PRECOMPILED } from '@hardwall/protocol/bridge';
import { dictionary } from '@hardwall/protocol/codec/intrinsics';

/** An indirect `eval`, so that the evaluated code sees the global scope and none of this module's variables. */
// oxlint-disable-next-line no-eval
export const evaluate: (source: string) => unknown = eval;

/** The functions that the runner compiled while this isolate was idle, by key. None of them has been called. */
export const precompiled: Record<string, unknown> = dictionary();

/** Returns the function that a part of the library, or a package's file, evaluates to. */
export const evaluateScript = (key: string, source: string): unknown =>
  source === PRECOMPILED ? precompiled[key] : evaluate(source);
