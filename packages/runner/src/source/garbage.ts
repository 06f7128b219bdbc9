// A long program may be parsed several times, and the tokens or tree of each try can take over 100 MiB. V8 sizes the
// runner's heap by the machine's memory, so left to itself it would collect them only after the runner's limit.

import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { MIB } from '@hardwall/protocol/limits';

const LONG_SOURCE = 200_000;
const FULL_HEAP_BYTES = 48 * MIB;

let collect: (() => void) | undefined;

function loadCollector(): () => void {
  // Only a context that is made while this flag is set has `gc`, so no guest's does.
  setFlagsFromString('--expose-gc');
  try {
    return process.getBuiltinModule('node:vm').runInNewContext('gc') as () => void;
  } finally {
    setFlagsFromString('--no-expose-gc');
  }
}

/** Call this outside `withDeadline`, whose timeout would skip the `finally` that clears the flag. */
export function prepareCollector(code: string): void {
  if (code.length >= LONG_SOURCE) collect ??= loadCollector();
}

/** Frees what earlier parses left behind, if this one may need the room. */
export function collectBeforeParsing(code: string): void {
  if (code.length >= LONG_SOURCE && getHeapStatistics().used_heap_size > FULL_HEAP_BYTES) collect?.();
}
