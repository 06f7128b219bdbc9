/**
 * The methods of `crypto.subtle`, with the kind of each argument. A request is the method's name followed by its
 * arguments. The runner sends a key to the guest as a `KeyHandle`. The guest refers to a key by its `id`, both in an
 * argument and in an algorithm's `public` field.
 */
export const SUBTLE_METHODS = {
  digest: ['algorithm', 'data'],
  encrypt: ['algorithm', 'key', 'data'],
  decrypt: ['algorithm', 'key', 'data'],
  sign: ['algorithm', 'key', 'data'],
  verify: ['algorithm', 'key', 'data', 'data'],
  generateKey: ['algorithm', 'extractable', 'usages'],
  deriveBits: ['algorithm', 'key', 'length'],
  deriveKey: ['algorithm', 'key', 'algorithm', 'extractable', 'usages'],
  importKey: ['format', 'keyData', 'algorithm', 'extractable', 'usages'],
  exportKey: ['format', 'key'],
  wrapKey: ['format', 'key', 'key', 'algorithm'],
  unwrapKey: ['format', 'keyData', 'key', 'algorithm', 'algorithm', 'extractable', 'usages'],
} as const;

export type SubtleMethod = keyof typeof SUBTLE_METHODS;
export type SubtleArgument = (typeof SUBTLE_METHODS)[SubtleMethod][number];

/** What a guest knows about a key. The key material stays in the runner. */
export interface KeyHandle {
  id: number;
  type: string;
  extractable: boolean;
  algorithm: object;
  usages: string[];
}

export type SubtleReply = { value: unknown } | { key: KeyHandle } | { publicKey: KeyHandle; privateKey: KeyHandle };
