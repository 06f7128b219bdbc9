import { defineHidden } from '../classes.js';

type Now = () => number;
type Constructor = new (...args: never[]) => object;

const { apply, construct } = Reflect;
const { imul } = Math;

/** Replaces a constructor, everywhere that a guest could find it, with a proxy. */
function replaceConstructor<T extends Constructor>(realm: object, original: T, traps: ProxyHandler<T>): T {
  const proxy = new Proxy(original, { __proto__: null, ...traps } as ProxyHandler<T>);
  defineHidden(original.prototype, 'constructor', proxy);
  defineHidden(realm, original.name, proxy);
  return proxy;
}

export function replaceDate(realm: object, now: Now): DateConstructor {
  const { toString } = Date.prototype;
  defineHidden(Date, 'now', now);
  return replaceConstructor(realm, Date, {
    construct: (target, args, newTarget) => construct(target, args.length === 0 ? [now()] : args, newTarget),
    apply: (target) => apply(toString, new target(now()), []),
  });
}

/** A `WeakRef` would show when the garbage collector has run, so its target lives as long as it does. */
export function keepWeakTargets(realm: object): WeakRefConstructor {
  const targets = new WeakMap<object, unknown>();
  const keep = targets.set.bind(targets);
  return replaceConstructor(realm, WeakRef, {
    construct(target, args, newTarget) {
      const reference: object = construct(target, args, newTarget);
      keep(reference, args[0]);
      return reference;
    },
  });
}

/** With no date, these two format the present. */
export function replaceIntlNow(now: Now): void {
  const { prototype } = Intl.DateTimeFormat;
  const { formatToParts } = prototype;
  const format = Object.getOwnPropertyDescriptor(prototype, 'format')!.get!;
  defineHidden(prototype, 'formatToParts', function (this: unknown, date: unknown = now()) {
    return apply(formatToParts, this, [date]);
  });
  Object.defineProperty(prototype, 'format', {
    get() {
      const bound: (date: unknown) => string = apply(format, this, []);
      return (date: unknown = now()) => bound(date);
    },
  });
}

type ZonedTime = Record<string, () => unknown>;
type Instant = { toZonedDateTimeISO(zone: unknown): ZonedTime };
type Temporal = { Now: object; Instant: { fromEpochMilliseconds(time: number): Instant } };

/** Node has `Temporal` from version 26 on. */
export function replaceTemporalNow(realm: object, now: Now): void {
  const { Temporal } = realm as { Temporal?: Temporal };
  if (!Temporal) return;
  const instant = (): Instant => Temporal.Instant.fromEpochMilliseconds(now());
  const zoned = (zone: unknown = 'UTC'): ZonedTime => instant().toZonedDateTimeISO(zone);
  defineHidden(Temporal.Now, 'instant', instant);
  defineHidden(Temporal.Now, 'zonedDateTimeISO', zoned);
  for (const kind of ['DateTime', 'Date', 'Time']) {
    defineHidden(Temporal.Now, `plain${kind}ISO`, (zone?: unknown) => zoned(zone)[`toPlain${kind}`]!());
  }
}

/** The generator is xoshiro128**. Paused runs depend on its exact output. */
export function seedRandom(seed: Uint8Array): void {
  let [a, b, c, d] = new Int32Array(seed.buffer) as unknown as [number, number, number, number];
  const rotate = (value: number, bits: number): number => (value << bits) | (value >>> (32 - bits));
  function next(): number {
    const result = imul(rotate(imul(b, 5), 7), 9);
    const shifted = b << 9;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = rotate(d, 11);
    return result;
  }
  const random = (): number => ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
  defineHidden(Math, 'random', random);
}
