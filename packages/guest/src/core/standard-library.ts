import type { Bridge } from '@hardwall/protocol/bridge';
import { define, defineProperty, getOwnPropertyNames, keys, table } from '@hardwall/protocol/codec/intrinsics';
import { GLOBALS } from '../globals.js';
import type { Library, LibraryHost } from '../library.js';
import { evaluate } from './modules.js';

const realm = globalThis;
const { defineProperty: tryToDefine } = Reflect;

export type Services = Omit<LibraryHost, 'intrinsics' | 'load' | 'eachLoaded'>;

/** Notes the language's own globals now, and makes a table of them only for a guest that needs the library. */
function captureIntrinsics(): () => Record<string, unknown> {
  const names = getOwnPropertyNames(realm);
  const values = names.map((name) => (realm as Record<string, unknown>)[name]);
  return () => {
    const intrinsics = table();
    for (let index = 0; index < names.length; index++) intrinsics[names[index]!] = values[index];
    delete intrinsics.console;
    return intrinsics;
  };
}

/** This fails, harmlessly, on a global object that the guest has frozen. */
function settle(name: string, value: unknown): unknown {
  tryToDefine(realm, name, { __proto__: null, value, writable: true } as object);
  return value;
}

/** Installs the table of globals. Each but the core's is a getter that loads its part on first use. */
export function installLibrary(
  bridge: Bridge,
  services: () => Services,
  core: Record<string, unknown>,
): LibraryHost['load'] {
  const intrinsics = captureIntrinsics();
  const parts = table<Record<string, unknown>>();
  let onLoad = (_exports: unknown): void => {};
  let host: LibraryHost | undefined;

  function eachLoaded(visit: (exports: unknown) => void): void {
    onLoad = visit;
    for (const name in parts) visit(parts[name]);
  }

  function load<T>(name: string): T {
    if (!parts[name]) {
      host ??= { ...services(), intrinsics: intrinsics(), load, eachLoaded };
      parts[name] = (evaluate(bridge.ask('library', name)) as Library<Record<string, unknown>>)(host);
      onLoad(parts[name]);
    }
    return parts[name] as T;
  }

  // A loop here would make V8 compile all of this function to machine code, in each new isolate.
  (keys(GLOBALS) as (keyof typeof GLOBALS)[]).forEach((name) => {
    const part = GLOBALS[name];
    if (part === 'core') return define(realm, name, core[name], false);
    const get = (): unknown => settle(name, load<Record<string, unknown>>(part)[name]);
    defineProperty(realm, name, { get, set: (value) => settle(name, value), configurable: true, enumerable: false });
  });
  return load;
}
