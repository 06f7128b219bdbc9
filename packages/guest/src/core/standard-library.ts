import type { Bridge } from '@hardwall/protocol/bridge';
import { define, defineProperty, table } from '@hardwall/protocol/codec/intrinsics';
import { GLOBALS } from '../globals.js';
import { captureIntrinsics, type Library, type LibraryHost } from '../library.js';
import { evaluate } from './modules.js';

const realm = globalThis;
const { defineProperty: tryToDefine } = Reflect;

export type Services = Omit<LibraryHost, 'intrinsics' | 'load' | 'eachLoaded'>;

/** Installs the table of globals. Each but the core's is a getter that loads its part on first use. */
export function installLibrary(bridge: Bridge, services: Services, core: Record<string, unknown>): LibraryHost {
  const parts = table<Record<string, unknown>>();
  let onLoad = (_exports: unknown): void => {};
  const host: LibraryHost = {
    ...services,
    intrinsics: captureIntrinsics(),
    load<T>(name: string): T {
      if (!parts[name]) {
        parts[name] = (evaluate(bridge.ask('library', name)) as Library<Record<string, unknown>>)(host);
        onLoad(parts[name]);
      }
      return parts[name] as T;
    },
    eachLoaded(visit) {
      onLoad = visit;
      for (const name in parts) visit(parts[name]);
    },
  };

  for (const [name, part] of Object.entries(GLOBALS)) {
    if (part === 'core') {
      define(realm, name, core[name], false);
      continue;
    }
    // This fails, harmlessly, on a global object that the guest has frozen.
    const set = (value: unknown): unknown => {
      tryToDefine(realm, name, { __proto__: null, value, writable: true } as object);
      return value;
    };
    const get = (): unknown => set(host.load<Record<string, unknown>>(part)[name]);
    defineProperty(realm, name, { get, set, configurable: true, enumerable: false });
  }
  return host;
}
