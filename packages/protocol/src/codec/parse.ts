// JSON.parse cannot be stopped, and takes most of a second over the worst 8 MiB. So it is given a slice at a time.

import { CodecError, Cost, tooLarge } from './format.js';
import { define } from './intrinsics.js';

export interface ParseOptions {
  maxBytes: number;
  maxDepth: number;
  subject: string;
  /** Characters that are parsed at once, but for a single string or number. */
  slice: number;
  /** Sees each slice's value, and may throw. */
  vet?: ((part: unknown) => void) | undefined;
}

type Members = Record<string, unknown>;

/** An array or object that is open at the scan's position. */
interface Level {
  start: number;
  /** Where the members that are not yet parsed begin, and where the last of them does. */
  unparsed: number;
  member: number;
  /** What has been parsed of it. A small one has none, and is parsed with its neighbours. */
  built: object | undefined;
  /** A large value in its last member. */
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

class Scan {
  /** What its arrays, objects and keys count against the limit. */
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

  /** Reads on by a slice, and says whether any text is left. */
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
    this.#options.vet?.(value);
    return value;
  }
}

/** Gives what JSON.parse would, with a pause after each slice. Nesting and structure are bounded before they are built. */
export function* parseInSlices(
  text: string,
  options: ParseOptions,
): Generator<void, { value: unknown; bytes: number }> {
  const scan = new Scan(text, options);
  while (scan.advance()) yield;
  return { value: scan.finish(), bytes: Math.max(text.length, scan.structureBytes) };
}
