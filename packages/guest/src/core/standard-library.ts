import type { Bridge } from '@hardwall/protocol/bridge';
import { define, defineProperty, getOwnPropertyNames, keys, dictionary } from '@hardwall/protocol/codec/intrinsics';
import { GLOBALS, UNRESERVED_GLOBALS } from '../globals.js';
import type { LibraryHost } from '../library.js';
import { installUnreservedGlobals } from './unreserved-globals.js';
import { Parts } from './parts.js';

const globalObject = globalThis;
const { defineProperty: tryToDefine } = Reflect;

export type Services = Omit<LibraryHost, 'intrinsics' | 'nodeGlobals' | 'load' | 'eachLoaded' | 'whenUsed'>;

/**
 * Captures the language's globals now. The returned function builds a table of them, once a guest needs the library.
 */
function captureIntrinsics(): () => Record<string, unknown> {
  const names = getOwnPropertyNames(globalObject);
  const values = names.map((name) => (globalObject as Record<string, unknown>)[name]);
  return () => {
    const intrinsics = dictionary();
    for (let index = 0; index < names.length; index++) intrinsics[names[index]!] = values[index];
    delete intrinsics.console;
    return intrinsics;
  };
}

/** Replaces a lazy global's getter with its value. If the guest has frozen the global object, the getter just stays. */
function replaceGetter(name: string, value: unknown): unknown {
  tryToDefine(globalObject, name, { __proto__: null, value, writable: true } as object);
  return value;
}

/** Installs each global in GLOBALS. All but those of the core are getters that load their library part on first use. */
export function installLibrary(bridge: Bridge, services: () => Services, core: Record<string, unknown>): Parts {
  const intrinsics = captureIntrinsics();
  let host: LibraryHost | undefined;
  const parts = new Parts(bridge, () => (host ??= makeHost(intrinsics())));
  const { load, eachLoaded, whenUsed } = parts;

  function makeHost(language: Record<string, unknown>): LibraryHost {
    const partOf = dictionary<string>({ ...GLOBALS, ...UNRESERVED_GLOBALS, process: 'node-process' });
    const get = (_: object, name: string): unknown => {
      const part = partOf[name];
      return part === 'core' ? core[name] : part ? load<Record<string, unknown>>(part)[name] : language[name];
    };
    // A proxy costs less to make than a getter for each name.
    const nodeGlobals = new (language.Proxy as ProxyConstructor)(dictionary(), { __proto__: null, get } as object);
    return { ...services(), intrinsics: language, nodeGlobals, load, eachLoaded, whenUsed };
  }

  // This uses forEach because a loop would make V8 compile this whole function to machine code in each new isolate.
  (keys(GLOBALS) as (keyof typeof GLOBALS)[]).forEach((name) => {
    const part = GLOBALS[name];
    if (part === 'core') return define(globalObject, name, core[name], false);
    const get = (): unknown => replaceGetter(name, load<Record<string, unknown>>(part)[name]);
    defineProperty(globalObject, name, {
      get,
      set: (value) => replaceGetter(name, value),
      configurable: true,
      enumerable: false,
    });
  });
  installUnreservedGlobals(load);
  return parts;
}
