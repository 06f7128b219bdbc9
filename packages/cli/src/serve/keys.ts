import { UsageError } from '../exit.js';

const MIN_KEY_LENGTH = 16;

/** Each line is `identity key`, or a key alone, whose identity is its line's number. No message quotes a line. */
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
    // Else a name whose key is missing, or is read as a comment, or comes first, would itself be the key.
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
