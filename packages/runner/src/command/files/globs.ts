import { outputMatcher } from '@hardwall/protocol/globs';

/**
 * A glob such as `*a*a*a*a*a*b` can backtrack for hours, during which the runner would serve nothing else. The first
 * flag makes V8 finish such a match in linear time. The second lets that engine accept a glob's lookaheads.
 */
const LINEAR_TIME =
  '--enable-experimental-regexp-engine-on-excessive-backtracks --experimental-regexp-engine-capture-group-opt';

export function globMatcher(globs: string[]): (path: string) => boolean {
  // The flags are set only when needed, because changing a V8 flag makes Node recompile its own modules.
  process.getBuiltinModule('node:v8').setFlagsFromString(LINEAR_TIME);
  return outputMatcher(globs);
}
