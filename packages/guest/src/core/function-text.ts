// The runner edits a program's source in a few places, and V8 would show those edits in `String(fn)`. A program may
// compare that text, or build a new function from it, so `toString` is made to give the text as it was written.

import { INSERTIONS, type Bridge } from '@hardwall/protocol/bridge';
import { apply, define, indexOf, slice } from '@hardwall/protocol/codec/intrinsics';

const functionPrototype = Function.prototype;
const { toString } = functionPrototype;
const NativeProxy = Proxy;

function without(text: string, insertion: string): string {
  let kept = '';
  let from = 0;
  for (let at; (at = indexOf(text, insertion, from)) >= 0; from = at + insertion.length) kept += slice(text, from, at);
  return kept + slice(text, from);
}

export class FunctionText {
  readonly #bridge: Bridge;
  #installed = false;
  #hasConvertedModule = false;

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
  }

  /** Replaces `toString`. This is done only once a script has been edited, or just before the prototype is frozen. */
  restore(isConvertedModule: boolean): void {
    this.#hasConvertedModule ||= isConvertedModule;
    if (this.#installed) return;
    this.#installed = true;
    const handler = { __proto__: null, apply: (_: unknown, fn: unknown) => this.#original(apply(toString, fn, [])) };
    try {
      if (functionPrototype.toString === toString)
        define(functionPrototype, 'toString', new NativeProxy(toString, handler), false);
    } catch {
      // An earlier program in this context has frozen the prototype.
    }
  }

  #original(edited: string): string {
    const text = without(without(without(edited, INSERTIONS.thrown), INSERTIONS.import), INSERTIONS.hoisted);
    return (this.#hasConvertedModule && this.#bridge.query('functionText', text)) || text;
  }
}
