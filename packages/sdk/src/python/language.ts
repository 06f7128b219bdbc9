import { presetFor } from '@hardwall/protocol/command-presets';
import { invalidOptions } from '@hardwall/protocol/errors';
import type { PythonOptions } from './types.js';

/** Says whether these options ask for Python. Without a language, they ask for JavaScript or TypeScript. */
export function isPython(given: object | undefined): given is PythonOptions {
  const language = (given as { language?: unknown } | undefined)?.language;
  if (language === undefined) return false;
  const name = typeof language === 'string' && presetFor(language).name;
  if (name === 'python' || name === 'javascript' || name === 'typescript') return name === 'python';
  throw invalidOptions("language must be 'javascript', 'typescript' or 'python'. For any other, use exec().");
}
