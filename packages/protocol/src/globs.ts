import picomatch from 'picomatch';

/** Returns the test of whether a path, relative to the workspace, is among the `outputs` of a run or a command. */
export function outputMatcher(globs: readonly string[]): (path: string) => boolean {
  // The `s` flag lets `**` also match a name that contains a line break.
  const matches = picomatch([...globs], { dot: true, nonegate: true, posix: true, flags: 's', windows: false });
  // Each glob is also tried as the literal name of a folder, such as `out (2)`, and then matches everything in it.
  return (path) => globs.some((glob) => path.startsWith(`${glob}/`)) || matches(path);
}
