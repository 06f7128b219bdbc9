import type { webcrypto } from 'node:crypto';
import type { KeyHandle } from '@hardwall/protocol/subtle';
import { LIMITS, overLimit } from './limits.js';

/** Holds the keys of one isolate. The guest refers to them only by id. */
export class KeyStore {
  readonly #keys: webcrypto.CryptoKey[] = [];

  add(key: webcrypto.CryptoKey): KeyHandle {
    if (this.#keys.length >= LIMITS.keys)
      throw overLimit('The number of keys made, which can each be reused,', LIMITS.keys);
    const { type, extractable, algorithm, usages } = key;
    return {
      id: this.#keys.push(key) - 1,
      type,
      extractable,
      algorithm: structuredClone(algorithm),
      usages: [...usages],
    };
  }

  get(id: unknown): webcrypto.CryptoKey {
    const key = typeof id === 'number' ? this.#keys[id] : undefined;
    if (!key) throw new TypeError('The key is not one that this sandbox made.');
    return key;
  }
}
