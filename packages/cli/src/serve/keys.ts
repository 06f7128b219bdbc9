import { UsageError } from '../exit.js';

const MIN_KEY_LENGTH = 16;

/**
 * Parses a key file. Each line is `identity key`, or just a key, whose identity is then taken from the line number.
 * Errors never quote a line, because it may hold a secret.
 */
export function parseKeys(text: string, file: string): Record<string, string[]> {
  const keys = new Map<string, string[]>();
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const words = line
      .replace(/(^|\s)#.*/, '')
      .split(/\s+/)
      .filter(Boolean);
    if (words.length === 0) continue;
    if (words.length > 2 || !/^[!-~]+$/.test(words.at(-1)!)) {
      throw new UsageError(`${file}:${index + 1}: expected an identity, a space, and a key of printable ASCII.`);
    }
    // Without a minimum length, an identity would be accepted as the key whenever the key was missing, started with #
    // and so became a comment, or was written before the identity.
    if (words.at(-1)!.length < MIN_KEY_LENGTH) {
      throw new UsageError(
        `${file}:${index + 1}: expected an identity, then a key of at least ${MIN_KEY_LENGTH} characters that does not start with #.`,
      );
    }
    const identity = words.length === 2 ? words[0]! : `line-${index + 1}`;
    keys.set(identity, [...(keys.get(identity) ?? []), words.at(-1)!]);
  }
  if (keys.size === 0) throw new UsageError(`${file} has no key. Add a line of "identity key".`);
  return Object.fromEntries(keys);
}
