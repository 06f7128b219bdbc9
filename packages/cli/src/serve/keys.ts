import { UsageError } from '../exit.js';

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
    const identity = words.length === 2 ? words[0]! : `line-${index + 1}`;
    keys.set(identity, [...(keys.get(identity) ?? []), words.at(-1)!]);
  }
  if (keys.size === 0) throw new UsageError(`${file} has no key. Add a line of "identity key".`);
  return Object.fromEntries(keys);
}
