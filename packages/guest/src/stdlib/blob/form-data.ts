import { tagClass } from '../classes.js';
import type { File } from './blob.js';
import { loadBlobs } from './load.js';

type Value = string | File;
type Entry = [name: string, value: Value];

const toText = (value: unknown): string => `${value}`.toWellFormed();

function toEntry(args: unknown[]): Entry {
  if (args.length < 2) throw new TypeError('A FormData entry needs a name and a value.');
  const [name, value, filename] = args;
  const { Blob, File } = loadBlobs();
  if (!(value instanceof Blob)) {
    if (args.length > 2) throw new TypeError('Only a Blob can have a file name. Wrap the value: new Blob([value]).');
    return [toText(name), toText(value)];
  }
  const file = value instanceof File ? value : undefined;
  if (file && filename === undefined) return [toText(name), file];
  const options = { type: value.type, lastModified: file?.lastModified };
  return [toText(name), new File([value], filename === undefined ? 'blob' : filename, options)];
}

export class FormData {
  #entries: Entry[] = [];

  constructor(form?: unknown) {
    if (form !== undefined) throw new TypeError('FormData takes no argument here. Add each entry with append().');
  }

  append(...args: unknown[]): void {
    this.#entries.push(toEntry(args));
  }

  set(...args: unknown[]): void {
    const entry = toEntry(args);
    const first = this.#entries.findIndex(([name]) => name === entry[0]);
    if (first < 0) return void this.#entries.push(entry);
    this.#entries = this.#entries.filter(([name], index) => index === first || name !== entry[0]);
    this.#entries[first] = entry;
  }

  delete(name: unknown): void {
    const wanted = toText(name);
    this.#entries = this.#entries.filter(([key]) => key !== wanted);
  }

  get(name: unknown): Value | null {
    const wanted = toText(name);
    return this.#entries.find(([key]) => key === wanted)?.[1] ?? null;
  }

  getAll(name: unknown): Value[] {
    const wanted = toText(name);
    return this.#entries.filter(([key]) => key === wanted).map(([, value]) => value);
  }

  has(name: unknown): boolean {
    return this.get(name) !== null;
  }

  forEach(visit: (value: Value, name: string, form: FormData) => void, thisArg?: unknown): void {
    for (const [name, value] of this) visit.call(thisArg, value, name, this);
  }

  *entries(): Generator<Entry> {
    // The list is read by index, because a change during the iteration may replace it.
    for (let index = 0; index < this.#entries.length; index++) yield [...this.#entries[index]!];
  }

  *keys(): Generator<string> {
    for (const [name] of this) yield name;
  }

  *values(): Generator<Value> {
    for (const [, value] of this) yield value;
  }

  [Symbol.iterator](): Generator<Entry> {
    return this.entries();
  }
}
tagClass(FormData, 'FormData', (form) =>
  Object.fromEntries(
    Array.from(
      Map.groupBy(form, ([name]) => name),
      ([name, entries]) => [name, entries.length > 1 ? entries.map(([, value]) => value) : entries[0]![1]],
    ),
  ),
);
