// JSON.parse cannot be interrupted, and blocks for most of a second on the worst 8 MiB of input. So this file scans the
// text for member boundaries, gives JSON.parse one slice at a time, and joins the results.

import { CodecError, Cost, tooLarge } from './format.js';
import { define } from './intrinsics.js';

export interface ParseOptions {
  maxBytes: number;
  maxDepth: number;
  subject: string;
  /** How many characters are parsed at once. A single longer string or number is still parsed whole. */
  slice: number;
  /** Is called with each slice's parsed value, and may throw to reject it. */
  validate?: ((part: unknown) => void) | undefined;
}

type Members = Record<string, unknown>;

/** An array or object that is open at the scan's position. */
interface Level {
  start: number;
  /** The offset of the first member that is not yet parsed. */
  unparsed: number;
  /** The offset of the member that is being scanned. */
  member: number;
  /** The members that have been parsed so far. A small container has none, since it is parsed as part of its parent. */
  built: object | undefined;
  /** A large container in the current member that has already been parsed, and its span in the text. */
  inner: { value: object; start: number; end: number } | undefined;
}

const open = (start: number): Level => ({
  start,
  unparsed: start + 1,
  member: start + 1,
  built: undefined,
  inner: undefined,
});

function check(condition: boolean): void {
  if (!condition) throw new SyntaxError('not JSON');
}

function append(level: Level, part: object): void {
  const { built } = level;
  if (!built) level.built = part;
  else if (Array.isArray(built)) for (const item of part as unknown[]) built.push(item);
  else {
    for (const [key, value] of Object.entries(part)) {
      if (key in Object.prototype) define(built, key, value);
      else (built as Members)[key] = value;
    }
  }
}

class SlicedParser {
  /** The bytes that the arrays, objects and keys seen so far count against the limit. */
  structureBytes = 0;
  readonly #text: string;
  readonly #options: ParseOptions;
  readonly #outer: Level[] = [];
  #level = open(-1);
  #at = 0;

  constructor(text: string, options: ParseOptions) {
    this.#text = text;
    this.#options = options;
  }

  /** Scans one more slice, and returns whether any text is left. */
  advance(): boolean {
    const text = this.#text;
    const end = Math.min(text.length, this.#at + this.#options.slice);
    let at = this.#at;
    for (; at < end; at++) {
      switch (text[at]) {
        case '"':
          for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === '\\') at++;
          break;
        case '[':
        case '{':
          this.#enter(at);
          break;
        case ',':
          this.#endMember(at, false);
          break;
        case ']':
        case '}':
          this.#leave(at);
          break;
        case ':':
          this.#charge(Cost.Key);
      }
    }
    return (this.#at = at) < text.length;
  }

  finish(): unknown {
    check(this.#outer.length === 0);
    const { inner } = this.#level;
    if (!inner) return this.#parse(this.#text);
    this.#parse(`${this.#text.slice(0, inner.start)}null${this.#text.slice(inner.end)}`);
    return inner.value;
  }

  #charge(bytes: number): void {
    const { maxBytes, subject } = this.#options;
    if ((this.structureBytes += bytes) > maxBytes) throw tooLarge(`${subject}, at its expanded size,`, maxBytes);
  }

  #enter(at: number): void {
    const { maxDepth } = this.#options;
    this.#charge(Cost.Container);
    if (this.#outer.push(this.#level) > maxDepth) {
      throw new CodecError('malformed', `a value is nested more than ${maxDepth} levels deep`);
    }
    this.#level = open(at);
  }

  #leave(at: number): void {
    this.#endMember(at, true);
    const { built, start } = this.#level;
    this.#level = this.#outer.pop()!;
    if (!built) return;
    check(this.#text[at] === (Array.isArray(built) ? ']' : '}') && !this.#level.inner);
    this.#level.inner = { value: built, start, end: at + 1 };
  }

  #endMember(at: number, last: boolean): void {
    check(this.#outer.length > 0);
    const text = this.#text;
    const level = this.#level;
    const { unparsed, member, inner, built } = level;
    level.member = at + 1;
    if (inner) {
      if (member > unparsed) append(level, this.#members(text.slice(unparsed, member - 1)));
      const part = this.#members(`${text.slice(member, inner.start)}null${text.slice(inner.end, at)}`);
      define(part, Object.keys(part)[0]!, inner.value);
      append(level, part);
      level.inner = undefined;
    } else if (at - unparsed >= this.#options.slice || (last && built)) {
      append(level, this.#members(text.slice(unparsed, at), last && !built));
    } else return;
    level.unparsed = at + 1;
  }

  #members(list: string, mayBeEmpty = false): object {
    check(mayBeEmpty || /\S/.test(list));
    return this.#parse(this.#text[this.#level.start] === '[' ? `[${list}]` : `{${list}}`) as object;
  }

  #parse(text: string): unknown {
    const value: unknown = JSON.parse(text);
    this.#options.validate?.(value);
    return value;
  }
}

/**
 * Returns what JSON.parse would, and yields after each slice. The limits on depth and size are checked before the
 * corresponding objects are built.
 */
export function* parseInSlices(
  text: string,
  options: ParseOptions,
): Generator<void, { value: unknown; bytes: number }> {
  const scan = new SlicedParser(text, options);
  while (scan.advance()) yield;
  return { value: scan.finish(), bytes: Math.max(text.length, scan.structureBytes) };
}
