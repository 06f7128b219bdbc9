/**
 * The methods of `crypto.subtle`, and what each argument is. A request is the method's name and then its arguments.
 * A key crosses as a `KeyHandle` on the way in and as its `id` on the way out, also as an algorithm's `public`.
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

/** What a guest knows of a key. Its material stays in the runner. */
export interface KeyHandle {
  id: number;
  type: string;
  extractable: boolean;
  algorithm: object;
  usages: string[];
}

export type SubtleReply = { value: unknown } | { key: KeyHandle } | { publicKey: KeyHandle; privateKey: KeyHandle };
