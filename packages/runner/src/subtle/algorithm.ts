import type { KeyStore } from './keys.js';
import { bytesWithin, LIMITS, numberWithin } from './limits.js';

const HASHES = ['SHA-1', 'SHA-256', 'SHA-384', 'SHA-512'];

/** The list is fixed because later versions of Node add algorithms, such as Argon2, whose cost nothing here limits. */
const NAMES = [
  ...HASHES,
  ...'AES-CBC AES-CTR AES-GCM AES-KW HMAC HKDF PBKDF2 ECDH ECDSA Ed25519 X25519'.split(' '),
  ...'RSA-OAEP RSA-PSS RSASSA-PKCS1-v1_5'.split(' '),
];

const NUMBERS = {
  length: LIMITS.lengthBits,
  tagLength: LIMITS.lengthBits,
  saltLength: LIMITS.lengthBits,
  modulusLength: LIMITS.modulusBits,
  iterations: LIMITS.pbkdf2Rounds,
};

const BYTES = {
  iv: LIMITS.parameterBytes,
  counter: LIMITS.parameterBytes,
  salt: LIMITS.parameterBytes,
  info: LIMITS.parameterBytes,
  label: LIMITS.parameterBytes,
  additionalData: LIMITS.dataBytes,
  publicExponent: LIMITS.exponentBytes,
};

export interface Algorithm {
  name: string;
  hash?: string;
  length?: number;
  iterations?: number;
  [parameter: string]: unknown;
}

function knownName(algorithm: unknown, known: string[]): string {
  const name: unknown =
    typeof algorithm === 'object' && algorithm !== null ? Reflect.get(algorithm, 'name') : algorithm;
  if (typeof name !== 'string')
    throw new TypeError("An algorithm must be a name, or an object such as { name: 'HMAC' }.");
  const match = known.find(
    (candidate) => candidate.length === name.length && candidate.toUpperCase() === name.toUpperCase(),
  );
  if (match) return match;
  throw new DOMException(
    `Unrecognized algorithm name "${name.slice(0, 40)}". Use one of ${known.join(', ')}.`,
    'NotSupportedError',
  );
}

/** Copies only the known parameters into a new object, so that nothing unchecked reaches Web Crypto. */
export function checkedAlgorithm(value: unknown, keys: KeyStore): Algorithm {
  const algorithm: Algorithm = { name: knownName(value, NAMES) };
  if (typeof value === 'string') return algorithm;
  const given = value as Record<string, unknown>;
  for (const [name, limit] of Object.entries(NUMBERS)) {
    if (given[name] !== undefined) algorithm[name] = numberWithin(name, given[name], limit);
  }
  for (const [name, limit] of Object.entries(BYTES)) {
    if (given[name] !== undefined) algorithm[name] = bytesWithin(name, given[name], limit);
  }
  if (given.hash !== undefined) algorithm.hash = knownName(given.hash, HASHES);
  if (given.public !== undefined) algorithm.public = keys.get(given.public);
  if (typeof given.namedCurve === 'string') algorithm.namedCurve = given.namedCurve.slice(0, 40);
  return algorithm;
}
