// An error about the machine names the files and sockets that its owner must look at. A model has no use for those, and
// they can give away a user's name or how a server is laid out.

import { homeFolder, packageRoot } from '@hardwall/sdk/internal';

const HIDDEN = '<host path>';
/** These errors quote paths in the sandbox, which the model gave and must be able to correct. */
const QUOTES_GUEST_PATHS = new Set<unknown>(['FILE_NOT_FOUND', 'FILE_ERROR', 'INVALID_OPTIONS']);

const NOT_IN_A_WORD = String.raw`(?<![\w./\\@*~>-])`;
/** A path ends at a space, unless the next word goes on with it as in `/Users/A B/app`, and never with punctuation. */
const REST = String.raw`(?:(?:[^\s'"\x60,;()]| (?=[^\s/\\'"]+[/\\]))*[^\s'"\x60,;().:])?`;
const ANY_PATH = new RegExp(
  String.raw`${NOT_IN_A_WORD}(?:(?:file|unix|npipe):/+|[a-z]:[/\\]|\\\\|/)[^\s/]${REST}`,
  'gi',
);

const escaped = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

/** Gives an error's message, with the paths of the host left out. */
export function messageForModel(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  // These go first, since their names may have any character. A root folder would match every path.
  const folders = [packageRoot, process.cwd(), homeFolder()].filter((folder) => /[/\\]./.test(folder));
  const names = folders.sort((a, b) => b.length - a.length).map(escaped);
  const known = new RegExp(
    `(?:file://|unix://|${NOT_IN_A_WORD})(?:${names.join('|')})(?![\\w-])(?:[/\\\\]${REST})?`,
    'g',
  );
  const text = names.length > 0 ? message.replace(known, HIDDEN) : message;
  const { code } = (error ?? {}) as { code?: unknown };
  return QUOTES_GUEST_PATHS.has(code) && !message.includes('packages: ') ? text : text.replace(ANY_PATH, HIDDEN);
}
