import type { webcrypto } from 'node:crypto';
import { SUBTLE_METHODS, type SubtleArgument, type SubtleMethod, type SubtleReply } from '@hardwall/protocol/subtle';
import { type Algorithm, checkedAlgorithm } from './algorithm.js';
import { KeyStore } from './keys.js';
import { bytesWithin, checkKeyCost, checkPbkdf2Cost, LIMITS, numberWithin, overLimit } from './limits.js';
import { Queue, sizeOf } from './queue.js';
import { perform, performRepeatably, type RandomOutcome } from './repeatable.js';

type Key = webcrypto.CryptoKey;

const FORMATS = ['raw', 'pkcs8', 'spki', 'jwk'];
const MAKES_KEYS: SubtleMethod[] = ['generateKey', 'deriveKey', 'importKey', 'unwrapKey'];

/**
 * Serves one isolate's `crypto.subtle`. The work is outside the isolate's limits, so each operation's cost is capped.
 */
export class SubtleService {
  readonly #keys = new KeyStore();
  readonly #queue = new Queue();

  /** Takes a method's name and its arguments, all from the guest. Operations run one at a time, in order. */
  async call([name, ...given]: unknown[], outcome?: RandomOutcome): Promise<unknown> {
    if (typeof name !== 'string' || !Object.hasOwn(SUBTLE_METHODS, name)) {
      throw new TypeError('crypto.subtle has no such method.');
    }
    const method = name as SubtleMethod;
    const args = SUBTLE_METHODS[method].map((kind) => this.#checked(kind, given.shift()));
    // The raw arguments are dropped, so that a queued operation holds only memory that has been counted.
    given.length = 0;
    if (method === 'deriveBits' || method === 'deriveKey') checkDerivationCost(args[0] as Algorithm, args[2]);
    return this.#queue.add(sizeOf(args), () => this.#perform(method, args, outcome));
  }

  /** Drops the operations that have not started, so that none starts after its run has ended. The keys are kept. */
  cancel(): void {
    this.#queue.clear();
  }

  async #perform(method: SubtleMethod, args: unknown[], outcome: RandomOutcome | undefined): Promise<SubtleReply> {
    const result = await (outcome ? performRepeatably(method, args, outcome) : perform(method, args));
    if (!MAKES_KEYS.includes(method)) return { value: result };

    const made = result as Key | webcrypto.CryptoKeyPair;
    if ('publicKey' in made) {
      return { publicKey: this.#keys.add(made.publicKey), privateKey: this.#keys.add(made.privateKey) };
    }
    checkKeyCost(made);
    return { key: this.#keys.add(made) };
  }

  #checked(kind: SubtleArgument, value: unknown): unknown {
    switch (kind) {
      case 'algorithm':
        return checkedAlgorithm(value, this.#keys);
      case 'key':
        return this.#keys.get(value);
      case 'data':
        return bytesWithin('The data', value, LIMITS.dataBytes);
      case 'keyData':
        return checkedKeyData(value);
      case 'length':
        return value == null ? null : numberWithin('length', value, LIMITS.lengthBits);
      case 'extractable':
        return Boolean(value);
      case 'format':
        if (FORMATS.includes(value as string)) return value;
        throw new TypeError(`The key format must be one of ${FORMATS.join(', ')}.`);
      case 'usages':
        if (isShortStrings(value)) return value;
        throw new TypeError("The key usages must be an array such as ['sign', 'verify'].");
    }
  }
}

/** `target` is a number of bits, or the algorithm of the key to derive. */
function checkDerivationCost({ name, iterations = 0, hash = '' }: Algorithm, target: unknown): void {
  if (name !== 'PBKDF2' || target === null) return;
  // An HMAC key with no length is as long as its hash's block.
  const { length, hash: keyHash } = typeof target === 'number' ? { length: target, hash: '' } : (target as Algorithm);
  checkPbkdf2Cost(iterations, hash, length ?? (keyHash === 'SHA-1' || keyHash === 'SHA-256' ? 512 : 1024));
}

function isShortStrings(value: unknown): boolean {
  return (
    Array.isArray(value) && value.length <= 16 && value.every((item) => typeof item === 'string' && item.length < 32)
  );
}

/**
 * Checks key data, which is bytes or a JSON Web Key. Members that Web Crypto ignores, such as certificates, are
 * dropped.
 */
function checkedKeyData(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) {
    return bytesWithin('The key data', value, LIMITS.keyBytes);
  }
  const jwk: Record<string, unknown> = {};
  for (const member of 'kty use key_ops alg ext crv x y d n e p q dp dq qi k'.split(' ')) {
    const item: unknown = Reflect.get(value, member);
    if (item === undefined) continue;
    if (typeof item !== 'string' && typeof item !== 'boolean' && !isShortStrings(item)) {
      throw new TypeError(`The key's "${member}" has the wrong type.`);
    }
    if (typeof item === 'string' && item.length > LIMITS.keyBytes)
      throw overLimit(`The key's "${member}"`, LIMITS.keyBytes, 'characters');
    jwk[member] = item;
  }
  return jwk;
}
