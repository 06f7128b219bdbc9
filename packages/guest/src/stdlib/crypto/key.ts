import type { KeyHandle } from '@hardwall/protocol/subtle';
import { tagClass } from '../classes.js';

const INTERNAL = Symbol();

export let keyId: (key: unknown) => number;

export class CryptoKey {
  readonly #handle: KeyHandle;

  static {
    keyId = (key) => {
      if (key instanceof CryptoKey) return key.#handle.id;
      throw new TypeError('The key must be a CryptoKey: await one from importKey, generateKey or deriveKey.');
    };
  }

  constructor(internal: symbol, handle: KeyHandle) {
    if (internal !== INTERNAL) throw new TypeError('Illegal constructor: use crypto.subtle.importKey or generateKey.');
    this.#handle = handle;
  }

  get type(): string {
    return this.#handle.type;
  }
  get extractable(): boolean {
    return this.#handle.extractable;
  }
  get algorithm(): object {
    return this.#handle.algorithm;
  }
  get usages(): string[] {
    return this.#handle.usages;
  }
}
tagClass(CryptoKey, 'CryptoKey', ['type', 'extractable', 'algorithm', 'usages']);

export function keyFrom(handle: KeyHandle): CryptoKey {
  return new CryptoKey(INTERNAL, handle);
}
