import { UNKNOWN_MODULE, type Bridge } from '@hardwall/protocol/bridge';
import { makeError } from '@hardwall/protocol/codec/decode';
import * as safe from '@hardwall/protocol/codec/intrinsics';
import { FunctionText } from './function-text.js';
import { addNodeMembers, type NodeLoader } from './node.js';
import type { Packages } from './packages.js';
import { evaluate } from './precompiled.js';

type Exports = Record<string, unknown>;
type Setter = (value: unknown) => void;

export interface Module {
  exports: unknown;
}

/**
 * Loads the modules that the caller supplied. The runner converts each to CommonJS, and refuses any other specifier.
 */
export class Modules {
  /** Loads the index of Node's modules. It is set only under the `node` option. */
  node: (() => NodeLoader) | undefined;
  readonly functionText: FunctionText;
  /** It is set only if a run has listed npm packages. */
  packages: Packages | undefined;
  readonly #bridge: Bridge;
  readonly #loaded = safe.dictionary<Module>();
  readonly #importers = safe.dictionary<Record<string, Setter | undefined>>();
  readonly #namespaces = safe.dictionary<Exports>();

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
    this.functionText = new FunctionText(bridge);
  }

  /** Evaluates source that the runner has prepared, and returns the function that runs its body. */
  instantiate(source: string, module: Module, hooks: object): () => unknown {
    const require = (specifier: unknown): unknown => this.require(`${specifier}`);
    if (this.node) addNodeMembers((hooks as { import: { meta: object } }).import.meta, require, this.node);
    const wrapper = evaluate(source) as (...scope: unknown[]) => () => unknown;
    return wrapper(require, module, module.exports, hooks);
  }

  /** Returns the hooks that both programs and modules call, such as those for `import.meta` and `import()`. */
  hooks(isMain: boolean): object {
    const dynamicImport = async (specifier: unknown): Promise<unknown> => {
      await undefined;
      return this.namespace(`${specifier}`);
    };
    safe.define(dynamicImport, 'meta', { main: isMain });
    return {
      __proto__: null,
      import: dynamicImport,
      restoreFunctionText: (isConvertedModule: boolean): void => this.functionText.restore(isConvertedModule),
      throwError: (name: string, message: string): never => {
        throw makeError(name, message);
      },
    };
  }

  require(specifier: string): unknown {
    return (this.#loaded[specifier] ?? this.#find('require', specifier)).exports;
  }

  /** Looks in the caller's `modules`, then among Node's, and then in the packages. */
  #find(kind: 'import' | 'require', specifier: string): Module & { isNamespace?: boolean } {
    const source = this.#bridge.query('module', specifier);
    if (safe.slice(source, 0, UNKNOWN_MODULE.length) === UNKNOWN_MODULE) {
      const fromNode = this.node?.().find(specifier);
      if (fromNode) return (this.#loaded[specifier] = fromNode);
      const fromPackage = this.packages?.find(kind, specifier);
      if (fromPackage) return { exports: fromPackage.exports, isNamespace: true };
    }
    const module = (this.#loaded[specifier] = { exports: {} });
    try {
      const body = this.instantiate(source, module, this.hooks(false));
      safe.apply(body, module.exports, []);
    } catch (error) {
      delete this.#loaded[specifier];
      throw error;
    }
    return module;
  }

  /** Returns a module as `import` sees it. As in Node, a CommonJS module's `exports` is also its default export. */
  namespace(specifier: string): Exports {
    const module = this.#loaded[specifier] ?? this.#find('import', specifier);
    const exports = module.exports as Exports | undefined;
    if (safe.hasOwn(module, 'isNamespace') || exports?.__esModule) return exports!;
    const named = safe.builtins.Object(exports) === exports ? exports : {};
    return (this.#namespaces[specifier] ??= this.node?.().namespaceOf(exports) ?? {
      __proto__: null,
      ...named,
      default: exports,
    });
  }

  /**
   * Emulates a live import binding: it calls `setter` with the export now, and again whenever the module reassigns it.
   */
  link(specifier: string, name: string, local: string, setter: Setter): void {
    const namespace = this.namespace(specifier);
    if (name === '*') return setter(namespace);
    if (!(name in namespace)) {
      const known = safe.stringify(safe.keys(namespace));
      throw makeError('SyntaxError', `The module "${specifier}" has no export named "${name}". It exports ${known}.`);
    }
    setter(namespace[name]);
    // A setter keeps its run's source alive, so importing the same variable again in a context replaces the old one.
    (this.#importers[safe.stringify(specifier) + name] ??= watchExport(namespace, name))[local] = setter;
  }
}

/** Returns a table of setters, each of which is called whenever the module assigns to this export. */
function watchExport(namespace: Exports, name: string): Record<string, Setter | undefined> {
  const setters = safe.dictionary<Setter>();
  const { configurable, writable, set } = safe.getOwnPropertyDescriptor(namespace, name) ?? {};
  if (!configurable || !(writable || set)) return setters;
  let value = namespace[name];
  const assign: Setter = (next) => {
    set?.(next);
    value = next;
    for (const local in setters) setters[local]!(next);
  };
  safe.defineProperty(namespace, name, { __proto__: null, get: () => value, set: assign } as object);
  return setters;
}
