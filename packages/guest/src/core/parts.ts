import type { Bridge } from '@hardwall/protocol/bridge';
import { dictionary } from '@hardwall/protocol/codec/intrinsics';
import type { Library, LibraryHost } from '../library.js';
import { evaluate, precompiled, takePrecompiled } from './precompiled.js';

type Exports = Record<string, unknown>;
type Step = () => void;

/**
 * Evaluates each part of the library once. A part may be evaluated while the isolate is idle, before any guest code.
 * Whatever ties it to a run then waits until the guest first uses it.
 */
export class Parts {
  readonly #bridge: Bridge;
  readonly #host: () => LibraryHost;
  readonly #loaded = dictionary<Exports>();
  /** The parts that were evaluated ahead and are still unused, each with what its first use has to do. */
  readonly #ahead = dictionary<{ exports: Exports; firstUse: Step }>();
  /** Set while a part is being evaluated ahead. */
  #firstUse: Step | undefined;
  #onLoad = (_exports: unknown): void => {};

  constructor(bridge: Bridge, host: () => LibraryHost) {
    this.#bridge = bridge;
    this.#host = host;
  }

  readonly load = <T>(name: string): T => {
    if (this.#firstUse) {
      this.whenUsed(() => this.load(name));
      return this.#evaluateAhead(name) as T;
    }
    if (!this.#loaded[name]) {
      const part = takePrecompiled(this.#bridge, name) ?? evaluate(this.#bridge.query('library', name));
      const ahead = this.#ahead[name];
      const exports = (this.#loaded[name] = ahead?.exports ?? (part as Library<Exports>)(this.#host()));
      ahead?.firstUse();
      this.#onLoad(exports);
    }
    return this.#loaded[name] as T;
  };

  readonly eachLoaded = (visit: (exports: unknown) => void): void => {
    this.#onLoad = visit;
    for (const name in this.#loaded) visit(this.#loaded[name]);
  };

  readonly whenUsed = (step: Step): void => {
    const earlier = this.#firstUse;
    if (!earlier) return step();
    this.#firstUse = () => {
      earlier();
      step();
    };
  };

  /** A part that needs one which has not been compiled is left to be evaluated on first use. */
  preload(name: string): void {
    try {
      this.#evaluateAhead(name);
    } catch {}
  }

  /** A durable run replaces built-ins that the parts capture, so it cannot use those that were evaluated before. */
  forgetPreloaded(): void {
    for (const name in this.#ahead) delete this.#ahead[name];
  }

  #evaluateAhead(name: string): Exports {
    if (this.#ahead[name]) return this.#ahead[name].exports;
    const outer = this.#firstUse;
    this.#firstUse = () => {};
    try {
      const exports = (precompiled[name] as Library<Exports>)(this.#host());
      this.#ahead[name] = { exports, firstUse: this.#firstUse };
      return exports;
    } finally {
      this.#firstUse = outer;
    }
  }
}
