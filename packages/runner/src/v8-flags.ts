// The V8 flags that the runner changes while it runs. Each applies to every isolate in the process.

import { setFlagsFromString } from 'node:v8';

let cachesCompiledCode = true;

/** The runner starts with a small young generation. This lets a guest's be sized by its memory limit instead. */
export function resetYoungGenerationSize(): void {
  setFlagsFromString('--max-semi-space-size=0');
}

/**
 * V8 keeps the source and the code of each `eval` and `new Function` in a cache, which isolated-vm does not empty when
 * memory runs short. Every program is evaluated, so the cache must be off while an isolate is retained. It must be on
 * again before the next isolate is made, since V8 accepts the guest core's saved code only under the same flags.
 */
export function setCompilationCache(enabled: boolean): void {
  if (enabled !== cachesCompiledCode) setFlagsFromString(enabled ? '--compilation-cache' : '--no-compilation-cache');
  cachesCompiledCode = enabled;
}
