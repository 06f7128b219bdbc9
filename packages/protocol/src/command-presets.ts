import { HardwallError } from './errors.js';
import table from './command-presets.json' with { type: 'json' };

/**
 * How to run source code in one language. In `compile` and `run`, the words `{source}`, `{unbuffered}` and
 * `{compileArgs}` each stand for any number of arguments. Within a word, `{build}`, `{support}`, `{preload}`, `{home}`,
 * `{heapMb}`, `{name}` (the source's file name) and `{saved}` (its path) are filled in.
 */
export interface Preset {
  name: string;
  aliases?: string[];
  /** The language's file extensions. `code` is saved with the first. */
  extensions: string[];
  image: string;
  /** True if the language has no official image. `hardwall image build` then builds `image`, which is never pulled. */
  builtLocally?: boolean;
  /** The packages that add this language to a Debian image. */
  debian: string[];
  /** True if the language needs a newer Node than Debian provides. */
  node?: boolean;
  /**
   * If set, the source is saved in /tmp under this name. javac accepts no other name, and a shell script should not
   * find itself when it lists the workspace.
   */
  scratchFileName?: string;
  /** Environment variables for the compiler and the program. The image's variables and the caller's override them. */
  env?: Record<string, string>;
  compile?: string[];
  run: string[];
  /** The arguments that make the program flush its output at least once a line. */
  unbuffered?: string[];
  /** In a workspace, the source is saved in `{build}`. This says how to run it as if it were in `cwd`. */
  workspace?: {
    /** What `{source}` stands for. The default is `{saved}`. */
    source?: string[];
    /** Entries to put first in these variables. */
    preload?: Preload;
    /** Further files for `{build}`, with their text. */
    files?: Record<string, string>;
    /** A command that is given the compiler's command line, and runs it. */
    compileWith?: string[];
  };
}

export type Preload = { PYTHONPATH?: string; NODE_OPTIONS?: string };

export const PRESETS: readonly Preset[] = Object.entries(table).map(([name, preset]) => ({ name, ...preset }));

export function presetFor(language: string): Preset {
  const wanted = language.trim().toLowerCase();
  const preset = PRESETS.find(({ name, aliases }) => name === wanted || aliases?.includes(wanted));
  if (preset) return preset;
  throw new HardwallError(
    'INVALID_OPTIONS',
    `language: there is no preset for ${JSON.stringify(language)}. Use one of ${PRESETS.map(({ name }) => name).join(', ')}; or give an image and a command.`,
  );
}
