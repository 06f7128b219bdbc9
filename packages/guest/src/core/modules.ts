import type { Bridge } from '@hardwall/protocol/bridge';
import { makeError } from '@hardwall/protocol/codec/decode';
import * as safe from '@hardwall/protocol/codec/intrinsics';

type Exports = Record<string, unknown>;
type Setter = (value: unknown) => void;

export interface Module {
  exports: unknown;
}

/** Indirect, so that the code sees the global scope and none of ours. */
// oxlint-disable-next-line no-eval
export const evaluate: (source: string) => unknown = eval;

/** The caller's modules. The runner turns each into CommonJS, and refuses any other specifier. */
export class Modules {
  readonly #bridge: Bridge;
  readonly #loaded = safe.table<Module>();
  readonly #namespaces = safe.table<Exports>();

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
  }

  /** Evaluates prepared source, and gives the function that runs its body. */
  instantiate(source: string, module: Module, hooks: object): () => unknown {
    const wrapper = evaluate(source) as (...scope: unknown[]) => () => unknown;
    return wrapper((specifier: unknown) => this.require(`${specifier}`), module, module.exports, hooks);
  }

  /** What prepared source of any kind needs. */
  hooks(isMain: boolean): object {
    return {
      __proto__: null,
      meta: { main: isMain },
      import: async (specifier: unknown): Promise<unknown> => {
        await undefined;
        return this.namespace(`${specifier}`);
      },
      refuse: (name: string, message: string): never => {
        throw makeError(name, message);
      },
    };
  }

  require(specifier: string): unknown {
    const known = this.#loaded[specifier];
    if (known) return known.exports;
    const module = (this.#loaded[specifier] = { exports: {} });
    try {
      const body = this.instantiate(this.#bridge.ask('module', specifier), module, this.hooks(false));
      safe.apply(body, module.exports, []);
    } catch (error) {
      delete this.#loaded[specifier];
      throw error;
    }
    return module.exports;
  }

  /** As in Node, what a CommonJS module exports is its default export too. */
  namespace(specifier: string): Exports {
    const exports = this.require(specifier) as Exports | undefined;
    if (exports?.__esModule) return exports;
    const named = safe.builtins.Object(exports) === exports ? exports : {};
    return (this.#namespaces[specifier] ??= { __proto__: null, ...named, default: exports });
  }

  /** Gives each imported name to its setter, now and whenever the module assigns it again. */
  link(specifier: string, name: string, setter: Setter): void {
    const namespace = this.namespace(specifier);
    if (name === '*') return setter(namespace);
    if (!(name in namespace)) {
      const known = safe.stringify(safe.keys(namespace));
      throw makeError('SyntaxError', `The module "${specifier}" has no export named "${name}". It exports ${known}.`);
    }

    let value = namespace[name];
    setter(value);
    const { configurable, writable, set } = safe.getOwnPropertyDescriptor(namespace, name) ?? {};
    if (!configurable || !(writable || set)) return;
    const assign: Setter = (next) => {
      set?.(next);
      setter((value = next));
    };
    safe.defineProperty(namespace, name, { __proto__: null, get: () => value, set: assign } as object);
  }
}
