import type { Library } from '../library.js';
import { defineLazily } from '../stdlib/node/builtin.js';
import { codedError, requireFunction, unavailableMembers } from '../stdlib/node/errors.js';
import { createHash, createHmac, createSecretKey, getHashes, hash, Hash, Hmac } from '../stdlib/node/hashes.js';
import { hkdfSync, pbkdf2Sync, scryptSync, toBytes } from '../stdlib/node/hashes.js';
import { randomBytes, randomFillSync, randomInt } from '../stdlib/node/random.js';

/** Gives a function Node's callback form. The work is still done at once, since an isolate has one thread. */
const withCallback =
  (work: (...args: never[]) => unknown, optional = false) =>
  (...args: unknown[]): unknown => {
    if (optional && typeof args.at(-1) !== 'function') return work(...(args as never[]));
    const callback = args.pop();
    requireFunction('callback', callback);
    return void setImmediate(callback, null, work(...(args as never[])));
  };

function timingSafeEqual(first: unknown, second: unknown): boolean {
  const [a, b] = [toBytes('buf1', first, false), toBytes('buf2', second, false)];
  if (a.length !== b.length) {
    const message = 'Input buffers must have the same byte length';
    throw codedError(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', message);
  }
  return a.reduce((difference, byte, at) => difference | (byte ^ b[at]!), 0) === 0;
}

const nodeCrypto = {
  createHash,
  createHmac,
  createSecretKey,
  getHashes,
  hash,
  Hash,
  Hmac,
  timingSafeEqual,
  hkdfSync,
  pbkdf2Sync,
  scryptSync,
  randomFillSync,
  hkdf: withCallback(hkdfSync),
  pbkdf2: withCallback(pbkdf2Sync),
  scrypt: withCallback(scryptSync),
  randomFill: withCallback(randomFillSync),
  randomBytes: withCallback(randomBytes, true),
  randomInt: withCallback(randomInt, true),
  randomUUID: (): string => crypto.randomUUID(),
  getRandomValues: (array: Uint8Array<ArrayBuffer>): Uint8Array => crypto.getRandomValues(array),
  constants: {},
  ...unavailableMembers(
    'crypto',
    `createCipheriv createDecipheriv createSign createVerify sign verify generateKey generateKeySync generateKeyPair
      generateKeyPairSync createPublicKey createPrivateKey publicEncrypt publicDecrypt privateEncrypt privateDecrypt
      createECDH createDiffieHellman diffieHellman getCiphers getCurves KeyObject X509Certificate`,
    'Use crypto.subtle, which has AES, RSA, ECDSA, ECDH and Ed25519.',
  ),
};
defineLazily(nodeCrypto, { webcrypto: () => crypto, subtle: () => crypto.subtle });

export default (() => ({ crypto: nodeCrypto })) satisfies Library<object>;
