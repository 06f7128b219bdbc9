import { tagClass } from '../classes.js';

export type HeadersInit = Iterable<Iterable<unknown>> | Record<string, unknown>;

export const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

function checkedName(name: unknown): string {
  const text = `${name}`;
  if (!TOKEN.test(text)) throw new TypeError(`${JSON.stringify(text)} is an invalid header name.`);
  return text.toLowerCase();
}

function checkedValue(name: string, value: unknown): string {
  const text = `${value}`.replace(/^[\t\n\r ]+|(?<![\t\n\r ])[\t\n\r ]+$/g, '');
  if (/[\r\n\u0100-\uffff]/.test(text) || text.includes('\0')) {
    throw new TypeError(`The value of the header "${name}" is invalid: it must be one line of Latin-1 text.`);
  }
  return text;
}

export class Headers {
  readonly #values = new Map<string, string[]>();

  constructor(init: HeadersInit = []) {
    if (typeof init !== 'object' || init === null)
      throw new TypeError('Headers must be an object or an array of pairs.');
    for (const entry of Symbol.iterator in init ? init : Object.entries(init)) {
      const pair = typeof entry === 'object' ? [...entry] : [];
      if (pair.length !== 2) throw new TypeError('Each header must be a pair of a name and a value.');
      this.append(pair[0], pair[1]);
    }
  }

  append(name: unknown, value: unknown): void {
    const key = checkedName(name);
    const text = checkedValue(key, value);
    if (!this.#values.get(key)?.push(text)) this.#values.set(key, [text]);
  }

  set(name: unknown, value: unknown): void {
    const key = checkedName(name);
    this.#values.set(key, [checkedValue(key, value)]);
  }

  get(name: unknown): string | null {
    const key = checkedName(name);
    return this.#values.get(key)?.join(key === 'cookie' ? '; ' : ', ') ?? null;
  }

  getSetCookie(): string[] {
    return [...(this.#values.get('set-cookie') ?? [])];
  }

  has(name: unknown): boolean {
    return this.#values.has(checkedName(name));
  }

  delete(name: unknown): void {
    this.#values.delete(checkedName(name));
  }

  forEach(visit: (value: string, name: string, headers: Headers) => void, thisArg?: unknown): void {
    for (const [name, value] of this) visit.call(thisArg, value, name, this);
  }

  *entries(): Generator<[string, string]> {
    for (const name of [...this.#values.keys()].sort()) {
      if (name === 'set-cookie') for (const cookie of this.getSetCookie()) yield [name, cookie];
      else if (this.#values.has(name)) yield [name, this.get(name)!];
    }
  }

  *keys(): Generator<string> {
    for (const [name] of this) yield name;
  }

  *values(): Generator<string> {
    for (const [, value] of this) yield value;
  }

  [Symbol.iterator](): Generator<[string, string]> {
    return this.entries();
  }
}
tagClass(Headers, 'Headers', (headers) =>
  Object.fromEntries([...headers.keys()].map((name) => [name, headers.get(name)])),
);
