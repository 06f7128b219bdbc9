import picomatch from 'picomatch';

/**
 * A glob such as `*a*a*a*a*a*b` can backtrack for hours, and the runner serves nothing else meanwhile. With these, V8
 * finishes such a match in linear time; the second lets it take picomatch's lookaheads.
 */
const LINEAR_TIME =
  '--enable-experimental-regexp-engine-on-excessive-backtracks --experimental-regexp-engine-capture-group-opt';

export function globMatcher(globs: string[]): (path: string) => boolean {
  // Only now, since a changed flag makes Node compile its own modules afresh.
  process.getBuiltinModule('node:v8').setFlagsFromString(LINEAR_TIME);
  // A plain name may be a folder's, and then stands for all that is in it.
  const patterns = globs.flatMap((glob) => (picomatch.scan(glob).isGlob ? glob : [glob, `${glob}/**`]));
  return picomatch(patterns, { dot: true, nonegate: true, posix: true });
}
