import { braceExpand, Minimatch } from 'minimatch';
import picomatch from 'picomatch';

type Matcher = (path: string) => boolean;

/** minimatch makes a pattern of each alternative in braces. Past this many in all, one regular expression is used. */
const MAX_EXPANSIONS = 2048;
/** The syntax to which picomatch gives a meaning that `path.matchesGlob` lacks. */
const EXTENDED_SYNTAX = /[\\"|[]|\)[?+]|(^|[./])\(|\*\*\./;
/**
 * An escape or a bracket expression, or else (captured) parentheses that are no extglob, choice or repeated group. Those
 * that begin a name or an extension may be a choice of one, as in `*.(csv)`.
 */
const PLAIN_PARENTHESES = /\\.|\[[^\]]*\]|(?<![?*+@!./]|^)\(([^()|]*)\)(?![?+])/gs;

/** Matches as `path.matchesGlob` does on Linux, since these are the library and the options that Node uses. */
export function nodeMatcher(glob: string, { dot }: { dot: boolean }): Matcher {
  const pattern = new Minimatch(glob, {
    dot,
    nonegate: true,
    nocomment: true,
    windowsPathsNoEscape: true,
    platform: 'linux',
  });
  return (path) => pattern.match(path);
}

/** Understands backslash escapes, quotes, `(a|b)`, `[0-9]+`, `**.csv`, and brackets that are part of a name. */
function extendedMatcher(glob: string): Matcher {
  const escaped = glob.replace(PLAIN_PARENTHESES, (whole, inner?: string) =>
    inner === undefined ? whole : `\\(${inner}\\)`,
  );
  const expandRange = (...bounds: unknown[]): string =>
    `(?:${braceExpand(`{${bounds.slice(0, -1).join('..')}}`).join('|')})`;
  // The `s` flag lets `**` also match a name that contains a line break.
  return picomatch(escaped, { dot: true, nonegate: true, posix: true, flags: 's', windows: false, expandRange });
}

/** Returns the test of whether a path, relative to the workspace, is among the `outputs` of a run or a command. */
export function outputMatcher(globs: readonly string[]): Matcher {
  let allowance = MAX_EXPANSIONS;
  const matchers = globs.flatMap((glob) => {
    // Each glob is also tried as the literal name of a file, or of a folder, and then matches everything in it.
    const literal: Matcher = (path) => path === glob || path.startsWith(`${glob}/`);
    const extra = braceExpand(glob, { braceExpandMax: allowance + 2 }).length - 1;
    if (extra > allowance) return [literal, extendedMatcher(glob)];
    allowance -= extra;
    const matching = [literal, ...(EXTENDED_SYNTAX.test(glob) ? [extendedMatcher(glob)] : [])];
    try {
      matching.push(nodeMatcher(glob, { dot: true }));
    } catch (error) {
      // minimatch fails on a POSIX class beside a dash, a comma or a space. The extended matcher covers those.
      if (!(error instanceof SyntaxError)) throw error;
    }
    return matching;
  });
  return (path) => matchers.some((matches) => matches(path));
}
