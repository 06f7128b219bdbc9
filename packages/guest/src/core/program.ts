// Runs prepared source, and works out what its value is. The runner's `source/rewrite.ts` writes the calls to the hooks.

import type { GuestSettings } from '@hardwall/protocol/bridge';
import { makeError } from '@hardwall/protocol/codec/decode';
import * as safe from '@hardwall/protocol/codec/intrinsics';
import type { Module, Modules } from './modules.js';
import { frameAt, here, isError } from './stack.js';

const realm = globalThis as Record<string, unknown>;

export interface Outcome {
  value: unknown;
  /** The program said `return`, so the run ends now. Otherwise it waits for its timers and calls. */
  returned: boolean;
  /** The value is a by-product, such as that of an assignment, and is dropped if it cannot cross. */
  incidental: boolean;
}

interface Hooks {
  /** The last expression. */
  value?: unknown;
  /** The last expression, when it is an assignment. */
  assigned?: unknown;
  /** The default export or the lone function. */
  main?: unknown;
  /** The program has itself called the function that it puts in `module.exports`. */
  called?: boolean;
}

const lent = safe.table<unknown>();

/** Gives a context's run one of CommonJS's names, unless the context has made that name its own. */
function lend(name: string, value: unknown): void {
  if (!safe.hasOwn(realm, name) || realm[name] === lent[name]) safe.define(realm, name, (lent[name] = value), false);
}

export class Program {
  /** The last literal that was thrown, and where: only an Error carries its own place. */
  thrown: { value: unknown; site: object } | undefined;
  readonly #modules: Modules;
  readonly #exports = {};
  readonly #module: Module = { exports: this.#exports };
  readonly #hooks: Hooks;
  #settings!: GuestSettings;
  /** Set when the program has fallen off its end. */
  #named: Record<string, unknown> | undefined;

  /** It needs nothing of its run, so an isolate makes its first while it waits for one. */
  constructor(modules: Modules) {
    this.#modules = modules;
    this.#hooks = this.#makeHooks();
  }

  /** Reports by callback: a promise of the outcome would be open to a `then` that the guest put on Object.prototype. */
  async run(
    source: string,
    settings: GuestSettings,
    done: (outcome: Outcome) => void,
    failed: (error: unknown) => void,
  ): Promise<void> {
    const exports = this.#exports;
    const module = this.#module;
    const hooks = this.#hooks;
    this.#settings = settings;
    try {
      const returned = await this.#modules.instantiate(source, module, hooks)();
      const named = this.#named;
      if (!named) return done({ value: returned, returned: true, incidental: false });

      let value = 'main' in hooks ? hooks.main : await hooks.value;
      let callable = 'main' in hooks;
      if (!callable && (value === undefined || isTimer(value))) {
        const replaced = module.exports !== exports && !hooks.called;
        callable = replaced && !holdsFunction(module.exports);
        value = callable
          ? module.exports
          : this.#exported({ ...(replaced ? (module.exports as object) : exports), ...named });
      }
      if (callable && typeof value === 'function') {
        value = await value(realm.input);
        return done({ value, returned: value !== undefined, incidental: false });
      }
      const incidental = value === undefined;
      done({ value: await (incidental ? hooks.assigned : value), returned: false, incidental });
    } catch (error) {
      failed(error);
    }
  }

  /** An exported function is a definition, not a result, unless the caller asked for handles. */
  #exported(all: Record<string, unknown>): unknown {
    const names = safe.keys(all);
    for (let index = 0; index < names.length && this.#settings.lifetime !== 'handles'; index++) {
      if (typeof all[names[index]!] === 'function') delete all[names[index]!];
    }
    return safe.keys(all).length > 0 ? all : undefined;
  }

  #declare(name: string): void {
    if (!safe.hasOwn(realm, name)) safe.define(realm, name, undefined);
    // A context's variables are globals, and an assignment to a frozen one would be dropped without a word.
    if (this.#settings.freezeIntrinsics && !safe.getOwnPropertyDescriptor(realm, name)!.configurable) {
      throw makeError('TypeError', `"${name}" is a frozen built-in in this context. Give yours another name.`);
    }
  }

  #makeHooks(): Hooks {
    const hooks = {
      __proto__: null,
      ...this.#modules.hooks(true),
      end: (named: Record<string, unknown>): void => void (this.#named = named),
      thrown: (value: unknown): unknown => {
        this.thrown = { value, site: here() };
        return value;
      },
      // Imports are hoisted above the program's first line, so each brings its own place.
      link: (line: number, specifier: string, name: string, setter: (value: unknown) => void): void => {
        try {
          this.#modules.link(specifier, name, setter);
        } catch (error) {
          if (isError(error))
            safe.define(error, 'stack', `${error.stack}${frameAt(`${this.#settings.file}:${line}:1`)}`, false);
          throw error;
        }
      },
      declare: (name: string): void => this.#declare(name),
      lend: (require: unknown, module: unknown, exports: unknown): void => {
        lend('require', require);
        lend('module', module);
        lend('exports', exports);
      },
      hoist: (name: string, fn: object): void => {
        this.#declare(name);
        safe.define(realm, name, safe.defineProperty(fn, 'name', { __proto__: null, value: name } as object));
      },
    };
    return hooks as Hooks;
  }
}

/** As in `module.exports = { f, g }`, which are named exports. */
function holdsFunction(value: unknown): boolean {
  const members = safe.objectTag(value) === '[object Object]' ? safe.values(value as object) : [];
  for (let index = 0; index < members.length; index++) if (typeof members[index] === 'function') return true;
  return false;
}

function isTimer(value: unknown): boolean {
  return safe.objectTag(value) === '[object Timeout]';
}
