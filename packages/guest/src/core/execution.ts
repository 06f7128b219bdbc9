// Runs a prepared program and works out its result. The runner's `source/rewrite.ts` inserts the calls to the hooks
// that are defined here.

import type { GuestSettings } from '@hardwall/protocol/bridge';
import { makeError } from '@hardwall/protocol/codec/decode';
import * as safe from '@hardwall/protocol/codec/intrinsics';
import type { Module, Modules } from './modules.js';
import { isEmitter } from './node.js';
import { frameAt, captureStack, isError } from './stack.js';

const globalObject = globalThis as Record<string, unknown>;

export interface Outcome {
  value: unknown;
  /**
   * True if the program used `return`, which ends the run at once. Otherwise the run waits for its timers and calls.
   */
  returned: boolean;
  /**
   * True if the value is only a by-product, such as that of an assignment. It is then dropped if it cannot be encoded.
   */
  discardable: boolean;
}

/** The fields through which a rewritten program reports the candidates for its result. */
interface Hooks {
  /** The value of the last expression. */
  value?: unknown;
  /** The value of the last expression, if that is an assignment. */
  assigned?: unknown;
  /** The default export, or the one function that the program defines in order to have it called. */
  main?: unknown;
  /** True if the program has already called the function that it assigns to `module.exports`. */
  called?: boolean;
}

const commonJsGlobals = safe.dictionary<unknown>();

/** In a context, sets `require`, `module` or `exports` as a global, unless a program has set its own of that name. */
function setCommonJsGlobal(name: string, value: unknown): void {
  if (!safe.hasOwn(globalObject, name) || globalObject[name] === commonJsGlobals[name])
    safe.define(globalObject, name, (commonJsGlobals[name] = value), false);
}

/** One execution of a prepared program. */
export class ProgramExecution {
  /** The last literal that the program threw, and where it did so. Unlike an Error, a literal has no stack. */
  thrown: { value: unknown; site: object } | undefined;
  readonly #modules: Modules;
  readonly #exports = {};
  readonly #module: Module = { exports: this.#exports };
  readonly #hooks: Hooks;
  #settings!: GuestSettings;
  /** The program's named exports. It is set only if the program reaches its end without a `return`. */
  #namedExports: Record<string, unknown> | undefined;

  /**
   * The constructor needs nothing from the run, so an isolate can create its first execution while it is still idle.
   */
  constructor(modules: Modules) {
    this.#modules = modules;
    this.#hooks = this.#makeHooks();
  }

  /**
   * Runs the program and reports through callbacks. Resolving a promise with the outcome would call any `then` that the
   * guest had put on Object.prototype.
   */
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
      const named = this.#namedExports;
      if (!named) return done({ value: returned, returned: true, discardable: false });

      let value = 'main' in hooks ? hooks.main : await hooks.value;
      let callable = 'main' in hooks;
      if (!callable && (value === undefined || isTimer(value) || (settings.node && isEmitter(value)))) {
        const replaced = module.exports !== exports && !hooks.called;
        callable = replaced && !holdsFunction(module.exports);
        value = callable
          ? module.exports
          : this.#exported({ ...(replaced ? (module.exports as object) : exports), ...named });
      }
      if (callable && typeof value === 'function') {
        value = await value(globalObject.input);
        return done({ value, returned: value !== undefined, discardable: false });
      }
      const discardable = value === undefined;
      done({ value: await (discardable ? hooks.assigned : value), returned: false, discardable });
    } catch (error) {
      failed(error);
    }
  }

  /** Turns the exports into the result. Exported functions are left out, unless the caller asked for handles. */
  #exported(all: Record<string, unknown>): unknown {
    const names = safe.keys(all);
    for (let index = 0; index < names.length && this.#settings.lifetime !== 'handles'; index++) {
      if (typeof all[names[index]!] === 'function') delete all[names[index]!];
    }
    return safe.keys(all).length > 0 ? all : undefined;
  }

  #declare(name: string): void {
    if (!safe.hasOwn(globalObject, name)) safe.define(globalObject, name, undefined);
    // A context's variables are globals, and an assignment to a frozen global would be ignored silently.
    if (this.#settings.freezeIntrinsics && !safe.getOwnPropertyDescriptor(globalObject, name)!.configurable) {
      throw makeError('TypeError', `"${name}" is a frozen built-in in this context. Give yours another name.`);
    }
  }

  #makeHooks(): Hooks {
    const hooks = {
      __proto__: null,
      ...this.#modules.hooks(true),
      end: (named: Record<string, unknown>): void => void (this.#namedExports = named),
      // Imports are hoisted above the program's first line, so each passes its original line for the error's stack.
      link: (line: number, specifier: string, name: string, local: string, setter: (value: unknown) => void): void => {
        try {
          this.#modules.link(specifier, name, local, setter);
        } catch (error) {
          if (isError(error))
            safe.define(error, 'stack', `${error.stack}${frameAt(`${this.#settings.file}:${line}:1`)}`, false);
          throw error;
        }
      },
      declare: (name: string): void => this.#declare(name),
      setCommonJsGlobals: (require: unknown, module: unknown, exports: unknown): void => {
        setCommonJsGlobal('require', require);
        setCommonJsGlobal('module', module);
        setCommonJsGlobal('exports', exports);
      },
      hoist: (name: string, fn: object): void => {
        this.#declare(name);
        safe.define(globalObject, name, safe.defineProperty(fn, 'name', { __proto__: null, value: name } as object));
      },
    };
    // This is a setter because an assignment can be put in front of an expression without anything after it.
    const set = (value: unknown): void => void (this.thrown = { value, site: captureStack() });
    return safe.defineProperty(hooks, 'thrown', { __proto__: null, set } as object) as Hooks;
  }
}

/** Detects a value such as `{ f, g }`. In `module.exports`, that is a set of named exports and not a result. */
function holdsFunction(value: unknown): boolean {
  const members = safe.objectTag(value) === '[object Object]' ? safe.values(value as object) : [];
  for (let index = 0; index < members.length; index++) if (typeof members[index] === 'function') return true;
  return false;
}

function isTimer(value: unknown): boolean {
  return safe.objectTag(value) === '[object Timeout]';
}
