import { HardwallError } from './errors.js';
import table from './command-presets.json' with { type: 'json' };

/** In `compile` and `run`, `{source}`, `{build}`, `{support}`, `{home}` and `{heapMb}` are filled in. */
export interface Preset {
  name: string;
  aliases?: string[];
  /** The first is the one that `code` is saved with. */
  extensions: string[];
  image: string;
  /** It has no official image: `hardwall image build` makes the one named, which is never pulled. */
  builtLocally?: boolean;
  /** What gives a Debian image this language. */
  debian: string[];
  /** It needs a newer Node than Debian has. */
  node?: boolean;
  /** The source goes in /tmp under this name: javac takes no other, and a shell script should not list itself. */
  savedApartAs?: string;
  /** Set for its compiler and its program, under the image's variables and the caller's. */
  env?: Record<string, string>;
  compile?: string[];
  run: string[];
}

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
