// isolated-vm meters the heap and ordinary buffers. What it does not meter is taken away here.

import { SEALED } from '@hardwall/protocol/bridge';
import { define } from '@hardwall/protocol/codec/intrinsics';

const { construct } = Reflect;
const Refusal = TypeError;
const UNMETERED_GLOBALS = [
  // Guard (no-webassembly): a WebAssembly memory does not count against the isolate's memory limit.
  'WebAssembly',
  'SharedArrayBuffer',
  'Atomics',
];

/** Puts a proxy in every place where a guest could find the constructor. */
function guardConstructor<T extends { prototype: object; name: string }>(
  original: T,
  filter: (args: unknown[]) => unknown[],
): void {
  const handler = {
    __proto__: null,
    construct: (target: T, args: unknown[], newTarget: unknown): object =>
      construct(target as never, filter(args), (newTarget === guarded ? target : newTarget) as never),
  };
  const guarded: T = new Proxy(original, handler);
  define(original.prototype, 'constructor', guarded, false);
  define(globalThis, original.name, guarded, false);
}

export function closeUnmetered(): void {
  for (const name of UNMETERED_GLOBALS) Reflect.deleteProperty(globalThis, name);

  guardConstructor(ArrayBuffer, (args) => {
    if ((args[1] as { maxByteLength?: unknown } | undefined)?.maxByteLength !== undefined) {
      throw new Refusal('A resizable ArrayBuffer is not available here. Make a larger one and copy into it.');
    }
    return [args[0]];
  });

  // A finalizer would run guest code between runs, off every clock. The language allows it never to be called.
  guardConstructor(FinalizationRegistry, (args) => [typeof args[0] === 'function' ? () => {} : args[0]]);
}

/**
 * Each isolate has a second realm, in which isolated-vm reads the `message` of whatever is thrown or left rejected.
 * A getter that is a proxy is then handed an array of that realm, and so its Function and its WebAssembly.
 * That is also the only way in, so the object returned here, once thrown, uses it to empty the realm.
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
