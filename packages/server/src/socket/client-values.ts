import { codecErrorKind, decodeInSlices, encodedBytes, type Encoded } from '@hardwall/protocol';
import { RICH_MARK } from '@hardwall/protocol/codec/format';
import { decodeWithPauses, EncodedValue } from '@hardwall/sdk/remote';
import { SMALL_VALUE_BYTES, type Converter } from '../converter/converter.js';
import { toBuffer } from '../converter/tasks.js';
import type { Reading } from '../daemon/reading.js';
import { inOneStep } from '../daemon/serial.js';
import { Outline } from '../wire/outline.js';

/** Ordinary data expands by less than this. */
const USUAL_GROWTH = 16;

export interface Measured {
  value: unknown;
  /** What to charge the client's quota for holding the value. */
  bytes: number;
}

/** Reads the values in one identity's WebSocket messages, and measures them, since a few bytes can stand for a huge array. */
export class ClientValues {
  readonly #converter: Converter;
  readonly #reading: Reading;
  readonly #maxItems: number;

  constructor(converter: Converter, reading: Reading, maxItems: number) {
    this.#maxItems = maxItems;
    this.#converter = converter;
    this.#reading = reading;
  }

  /** Decodes a value that the daemon itself uses. */
  decode(encoded: Encoded, maxBytes: number, subject = 'The request'): Promise<Measured> {
    return this.#measure(encoded, maxBytes, async (limit, large) => {
      if (large) await countMembers(encoded.text, this.#maxItems);
      return (await decodeWithPauses(decodeInSlices(encoded, { maxBytes: limit, subject, toBuffer }))).value;
    });
  }

  /** Wraps a value for a guest. Plain JSON is not read. */
  async wrap(encoded: Encoded, maxBytes: number, subject = 'The request'): Promise<Measured> {
    const value = new EncodedValue(encoded);
    if (!encoded.text.startsWith(RICH_MARK)) return { value, bytes: encodedBytes(encoded) };
    return this.#measure(encoded, maxBytes, async (limit, large) => {
      const isDefined = await this.#converter.convert('check', large, encoded, limit, subject);
      return isDefined ? value : undefined;
    });
  }

  /** Wraps each of a run's globals for the guest. */
  wrapEach(encoded: Encoded, maxBytes: number): Promise<Measured> {
    return this.#measure(encoded, maxBytes, async (limit, large) => {
      const named = await this.#converter.convert('splitGlobals', large, encoded, limit);
      return named && Object.fromEntries(named.map(([name, value]) => [name, new EncodedValue(value)]));
    });
  }

  /** `read` is told the limit to apply, and how large the value may be, which is 0 for a small one. */
  async #measure(
    encoded: Encoded,
    maxBytes: number,
    read: (limit: number, large: number) => Promise<unknown>,
  ): Promise<Measured> {
    const bytes = encodedBytes(encoded);
    const { length } = encoded.text;
    const usual = Math.min(maxBytes, SMALL_VALUE_BYTES + bytes + length * USUAL_GROWTH);
    try {
      const value = await this.#reading.run(length, () => read(usual, length <= SMALL_VALUE_BYTES ? 0 : length));
      return { value, bytes };
    } catch (error) {
      if (codecErrorKind(error) !== 'too-large' || usual === maxBytes) throw error;
    }
    return { value: await this.#reading.run(Infinity, () => read(maxBytes, Infinity)), bytes: maxBytes };
  }
}

async function countMembers(text: string, maxItems: number): Promise<void> {
  const outline = new Outline(maxItems);
  for (let at = 0; at < text.length; at += SMALL_VALUE_BYTES)
    await inOneStep(() => outline.push(Buffer.from(text.slice(at, at + SMALL_VALUE_BYTES))));
}
