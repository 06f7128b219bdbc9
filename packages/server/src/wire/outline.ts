// Follows a JSON body as it arrives, so that a large one is refused as soon as that shows. It also finds the values
// that are for the guest, which are then converted apart from the rest. It does not check the syntax.

import { invalidOptions, MAX_DEPTH } from '@hardwall/protocol';
import { Cost, tooLarge } from '@hardwall/protocol/codec/format';
import { MAX_GLOBALS, MEMBERS_PER_ITEM, requestTooLarge, tooManyGlobals, tooManyItems } from './size.js';

export const NOT_JSON = `the body must be a JSON object, nested at most ${MAX_DEPTH} deep, such as {"code": "1 + 1"}.`;

const [QUOTE, BACKSLASH, COMMA, COLON, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,:[]{}');
const ASCII_END = 0x80;
/** This fits any of our own keys with every letter escaped. Longer strings are not tags, so they reach the guest. */
const SHORT_STRING = 64;
/** An escape is at most six characters for one, and base64 is four for three. */
const ESCAPE_SAVING = 5;
const BASE64_RATIO = 0.75;

export interface Span {
  start: number;
  end: number;
  /** The value's encoded size is at least this. */
  leastBytes: number;
}

export class Outline {
  /** The values of `input`, of each of `globals`, and of each of `answers`, in the order of the text. */
  readonly values: Span[] = [];
  readonly #maxItems: number;
  readonly #limits: { requestBytes: number; payloadBytes: number } | undefined;
  /** The current key of each container that is open. */
  readonly #keys: (string | undefined)[] = [];
  #offset = 0;
  #structureBytes = 0;
  #members = 0;
  #value: { span: Span; depth: number } | undefined;
  #string: { raw: number[]; length: number; escaped: boolean } | undefined;
  #lastString: number[] = [];

  /** Without limits, it finds no values and only counts the members. */
  constructor(maxItems: number, limits?: { requestBytes: number; payloadBytes: number }) {
    this.#maxItems = maxItems;
    this.#limits = limits;
  }

  push(chunk: Uint8Array): void {
    for (let at = 0; at < chunk.length; at++) {
      if (this.#string) at = this.#readString(chunk, at);
      else this.#read(chunk[at]!, this.#offset + at);
    }
    this.#offset += chunk.length;
    if (this.#members > MEMBERS_PER_ITEM * this.#maxItems) throw tooManyItems(this.#maxItems);
    if (this.values.length > MAX_GLOBALS + 1) throw tooManyGlobals();
    if (!this.#limits) return;
    const { requestBytes, payloadBytes } = this.#limits;
    if (this.#structureBytes > requestBytes) throw requestTooLarge(requestBytes);
    if (!this.#value) return;
    const leastBytes = this.#value.span.leastBytes + BASE64_RATIO * (this.#string?.length ?? 0);
    const subject = this.#keys[0] === 'input' ? 'input' : `A value of ${this.#keys[0]}`;
    if (leastBytes > payloadBytes + SHORT_STRING) throw invalidOptions(tooLarge(subject, payloadBytes).message);
  }

  /** Gives the position of the closing quote, or else the end of the chunk. */
  #readString(chunk: Uint8Array, from: number): number {
    const string = this.#string!;
    for (let at = from; at < chunk.length; at++) {
      const byte = chunk[at]!;
      if (byte === QUOTE && !string.escaped) {
        if (this.#value && string.length > SHORT_STRING) this.#value.span.leastBytes += BASE64_RATIO * string.length;
        this.#lastString = string.raw;
        this.#string = undefined;
        return at;
      }
      string.escaped = byte === BACKSLASH && !string.escaped;
      string.length += string.escaped ? 1 - ESCAPE_SAVING : Number(byte < ASCII_END);
      if (!this.#value && string.raw.length <= SHORT_STRING) string.raw.push(byte);
    }
    return chunk.length;
  }

  #read(byte: number, at: number): void {
    const keys = this.#keys;
    if (byte === QUOTE) {
      this.#string = { raw: [], length: 0, escaped: false };
    } else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) {
      this.#structureBytes += Cost.Container;
      if (!this.#value && keys.length > 3) this.#members++;
      if (keys.push(undefined) > MAX_DEPTH && this.#limits) throw invalidOptions(NOT_JSON);
    } else if (byte === COLON) {
      this.#structureBytes += Cost.Key;
      if (this.#limits && !this.#value && keys.length > 0) this.#beginMember(at + 1);
    } else if (byte === COMMA || byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) {
      if (this.#value?.depth === keys.length) {
        this.values.push({ ...this.#value.span, end: at });
        this.#value = undefined;
      }
      if (byte !== COMMA) keys.pop();
      else if (this.#value) this.#value.span.leastBytes += 2;
      else this.#members++;
    }
  }

  #beginMember(start: number): void {
    const keys = this.#keys;
    const depth = keys.length;
    if (depth > 3) return;
    keys[depth - 1] = keyOf(this.#lastString);
    const [first, second, third] = keys;
    const isValue =
      depth === 1
        ? first === 'input'
        : depth === 2
          ? first === 'globals'
          : first === 'answers' && second !== undefined && third === 'value';
    if (isValue) this.#value = { span: { start, end: start, leastBytes: 0 }, depth };
  }
}

/** Only our own keys matter, and they are short words in ASCII. */
function keyOf(raw: number[]): string {
  const text = String.fromCharCode(...raw);
  return text.replace(/\\u00([0-7][0-9a-f])/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}
