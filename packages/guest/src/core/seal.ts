// isolated-vm counts the heap and ordinary buffers against the memory limit. This file removes the features that would
// let a guest use memory or time that is not counted.

import { SEALED } from '@hardwall/protocol/bridge';
import { define } from '@hardwall/protocol/codec/intrinsics';

const { construct } = Reflect;
const NativeTypeError = TypeError;
const UNMETERED_GLOBALS = [
  // Guard (no-webassembly): a WebAssembly memory does not count against the isolate's memory limit.
  'WebAssembly',
  'SharedArrayBuffer',
  'Atomics',
];

/**
 * Replaces a constructor, everywhere that a guest could find it, with a proxy that passes its arguments through
 * `filter`.
 */
function wrapConstructor<T extends { prototype: object; name: string }>(
  original: T,
  filter: (args: unknown[]) => unknown[],
): void {
  const handler = {
    __proto__: null,
    construct: (target: T, args: unknown[], newTarget: unknown): object =>
      construct(target as never, filter(args), (newTarget === wrapped ? target : newTarget) as never),
  };
  const wrapped: T = new Proxy(original, handler);
  define(original.prototype, 'constructor', wrapped, false);
  define(globalThis, original.name, wrapped, false);
}

export function removeUnmeteredFeatures(): void {
  for (const name of UNMETERED_GLOBALS) Reflect.deleteProperty(globalThis, name);

  wrapConstructor(ArrayBuffer, (args) => {
    if ((args[1] as { maxByteLength?: unknown } | undefined)?.maxByteLength !== undefined) {
      throw new NativeTypeError('A resizable ArrayBuffer is not available here. Make a larger one and copy into it.');
    }
    return [args[0]];
  });

  // A finalizer could run guest code between runs, where no time limit applies. The language allows an engine never to
  // call finalizers, so the callback is replaced by an empty one.
  wrapConstructor(FinalizationRegistry, (args) => [typeof args[0] === 'function' ? () => {} : args[0]]);
}

/**
 * Each isolate has a second, hidden realm, in which isolated-vm reads the `message` of any value that is thrown or left
 * rejected. If the getter of `message` is a proxy, its trap receives an array from that realm, and can reach the
 * realm's Function and WebAssembly through it.
 *
 * That is also the only way into the realm. So this returns an object which, when it is thrown, uses the same route to
 * delete the realm's globals.
 */
export function sealHiddenRealm(): object {
  const empty = `
    const { deleteProperty, ownKeys } = Reflect, realm = globalThis;
    deleteProperty(Function.prototype, 'constructor');
    for (const name of ownKeys(realm)) deleteProperty(realm, name);
    return typeof WebAssembly === 'undefined'`;
  const get = new Proxy(() => {}, {
    apply: (_target, _self, args: unknown[]) =>
      args.constructor !== Array && (args.constructor.constructor(empty) as () => boolean)() ? SEALED : 'not sealed',
  });
  return Object.defineProperty({}, 'message', { get });
}
