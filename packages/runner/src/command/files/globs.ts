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
  // With `s`, a `**` also passes a name that holds a line break.
  const matches = picomatch(globs, { dot: true, nonegate: true, posix: true, flags: 's' });
  // As written, each may also be a folder's name, such as `out (2)`, and then stands for all that is in it.
  return (path) => globs.some((glob) => path.startsWith(`${glob}/`)) || matches(path);
}
