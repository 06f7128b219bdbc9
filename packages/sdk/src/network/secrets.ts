// Swaps placeholders for secrets in a request's headers, and secrets for placeholders in all of a response.

import { randomBytes } from 'node:crypto';
import { Swapper, type Swap } from './swapper.js';
import type { NetworkOptions } from './types.js';

/** A shorter piece of base64 would match unrelated data. */
const MIN_ENCODED_LENGTH = 10;
const MAX_CREDENTIALS_LENGTH = 1024;

const base64 = (text: string): string => Buffer.from(text, 'latin1').toString('base64');

/** The characters of base64 that depend on `text` alone, when it starts `offset` bytes into a group of three. */
function encodedAt(text: string, offset: number): string {
  const bits = (bytes: number): number => (bytes * 8) / 6;
  return base64('\0'.repeat(offset) + text).slice(Math.ceil(bits(offset)), Math.floor(bits(offset + text.length)));
}

export class Secrets {
  /** By the name of each secret's variable. */
  readonly placeholders: Record<string, string>;
  readonly #secrets: { placeholder: string; value: string; origins: readonly string[] }[];
  readonly #back: Swap[];

  constructor(given: NonNullable<NetworkOptions['secrets']>) {
    const named = Object.entries(given).map(([name, secret]) => ({
      ...secret,
      name,
      placeholder: `hardwall_${randomBytes(16).toString('hex')}`,
    }));
    this.#secrets = named;
    this.placeholders = Object.fromEntries(named.map(({ name, placeholder }) => [name, placeholder]));
    // We put a secret into base64 ourselves, for Basic credentials, and an origin may show that in a later response.
    this.#back = named.flatMap(({ value, placeholder }) => [
      [value, placeholder] as Swap,
      ...[0, 1, 2]
        .map((offset): Swap => [encodedAt(value, offset), encodedAt(placeholder, offset)])
        .filter(([encoded]) => encoded.length >= MIN_ENCODED_LENGTH),
    ]);
  }

  /** Gives the headers to send to an origin and, if there are secrets, what must be applied to its response. */
  exchange(origin: string, headers: [string, string][]): { headers: [string, string][]; conceal?: Swapper } {
    if (this.#secrets.length === 0) return { headers };
    // Guard (secret-origins): a secret goes only to its own origins, which are all HTTPS.
    const own = this.#secrets.filter(({ origins }) => origins.includes(origin));
    const reveal = new Swapper(own.map(({ placeholder, value }) => [placeholder, value]));
    const back = [...this.#back];
    const swap = (name: string, text: string): string => {
      const [, scheme, token] = (name === 'authorization' && /^(basic +)(\S+)$/i.exec(text)) || [];
      const credentials = Buffer.from(token ?? '', 'base64').toString('latin1');
      const revealed = reveal.text(credentials);
      if (revealed === credentials) return reveal.text(text);
      // An echo of the whole header then reads just as the guest wrote it. A guest chooses its length, so it is bounded.
      if (revealed.length <= MAX_CREDENTIALS_LENGTH) back.push([base64(revealed), token!]);
      return scheme + base64(revealed);
    };
    return { headers: headers.map(([name, text]) => [name, swap(name, text)]), conceal: new Swapper(back) };
  }

  /** Whether a header's name holds a secret. Names arrive in lower case, so they cannot simply be swapped. */
  isInName(name: string): boolean {
    return this.#back.some(([text]) => name.includes(text.toLowerCase()));
  }
}
