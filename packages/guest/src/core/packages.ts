import type { Bridge } from '@hardwall/protocol/bridge';
import { makeError } from '@hardwall/protocol/codec/decode';
import * as safe from '@hardwall/protocol/codec/intrinsics';
import type { PackageInfo } from '@hardwall/protocol/packages';
import { evaluate, takePrecompiled } from './precompiled.js';

type Module = { exports: unknown };

/** Loads the npm packages that the caller listed. Each file comes from the runner when it is first needed. */
export class Packages {
  /** Those of the current run. */
  list: PackageInfo[] = [];
  readonly #bridge: Bridge;
  readonly #requireOther: (specifier: string) => unknown;
  readonly #loaded = safe.dictionary<Module>();

  /** `requireOther` serves what a package needs from outside its bundle, such as Node's modules. */
  constructor(bridge: Bridge, requireOther: (specifier: string) => unknown) {
    this.#bridge = bridge;
    this.#requireOther = requireOther;
  }

  /** Returns undefined unless the specifier is in a listed package. As in Node, the two kinds may get different files. */
  find(kind: 'import' | 'require', specifier: string): Module | undefined {
    for (let index = 0; index < this.list.length; index++) {
      const { name, bundleId } = this.list[index]!;
      if (specifier !== name && safe.slice(specifier, 0, name.length + 1) !== `${name}/`) continue;
      const module = this.#load(bundleId, `${kind}:${specifier}`, name);
      if (module) return module;
      const quoted = safe.stringify(safe.slice(specifier, 0, 200));
      const error = makeError(
        'Error',
        `Cannot find module ${quoted}: the package "${name}" has no such entry to ${kind}.`,
      );
      safe.define(error, 'code', kind === 'import' ? 'ERR_MODULE_NOT_FOUND' : 'MODULE_NOT_FOUND');
      throw error;
    }
    return undefined;
  }

  /** Returns the function that runs a file, or undefined if the bundle has no such file. */
  #fetch(bundleId: string, key: string): unknown {
    let source: string | null;
    do source = this.#bridge.query('packageFile', bundleId, key);
    while (source === null);
    return evaluate(source);
  }

  #load(bundleId: string, key: string, name: string): Module | undefined {
    const id = `${bundleId}/${key}`;
    if (this.#loaded[id]) return this.#loaded[id];
    const body = takePrecompiled(this.#bridge, id) ?? this.#fetch(bundleId, key);
    if (!body) return undefined;

    const require = (specifier: unknown): unknown => {
      const text = `${specifier}`;
      const chunk = safe.slice(text, 0, 2) === './' ? this.#load(bundleId, safe.slice(text, 2), name) : undefined;
      return chunk ? chunk.exports : this.#requireOther(text);
    };
    const module = (this.#loaded[id] = { exports: {} });
    try {
      const folder = `/node_modules/${name}`;
      safe.apply(body as () => void, module.exports, [module.exports, require, module, `${folder}/index.js`, folder]);
    } catch (error) {
      delete this.#loaded[id];
      throw error;
    }
    return module;
  }
}
