import type { webcrypto } from 'node:crypto';

/** These limits are documented in docs/guest.md. */
export const LIMITS = {
  keys: 4096,
  keyBytes: 4096,
  waitingBytes: 32 * 1024 * 1024,
  dataBytes: 16 * 1024 * 1024,
  parameterBytes: 65_536,
  lengthBits: 8192,
  modulusBits: 4096,
  exponentBytes: 4,
  /** This limits iterations times blocks, because PBKDF2 repeats all its iterations for each block of output. */
  pbkdf2Rounds: 2_000_000,
};

export function overLimit(what: string, limit: number, unit = ''): DOMException {
  const amount = `${limit.toLocaleString('en-US')} ${unit}`.trim();
  return new DOMException(`${what} is over this sandbox's limit of ${amount}.`, 'QuotaExceededError');
}

export function numberWithin(what: string, value: unknown, limit: number): number {
  // Web Crypto would wrap a negative number round to a huge one.
  if (typeof value !== 'number' || !(value >= 0)) throw new TypeError(`${what} must be a number, and not negative.`);
  if (value > limit) throw overLimit(what, limit);
  return value;
}

export function bytesWithin(what: string, value: unknown, limit: number): ArrayBuffer | ArrayBufferView {
  if (!ArrayBuffer.isView(value) && !(value instanceof ArrayBuffer)) {
    throw new TypeError(
      `${what} must be an ArrayBuffer or a typed array. For text, use new TextEncoder().encode(text).`,
    );
  }
  if (value.byteLength > limit) throw overLimit(what, limit, 'bytes');
  return value;
}

const HASH_BITS: Record<string, number> = { 'SHA-1': 160, 'SHA-256': 256, 'SHA-384': 384, 'SHA-512': 512 };

export function checkPbkdf2Cost(iterations: number, hash: string, bits: number): void {
  const blocks = Math.ceil(bits / (HASH_BITS[hash] ?? 160));
  if (iterations * blocks > LIMITS.pbkdf2Rounds) {
    throw overLimit(
      `PBKDF2's work, ${iterations} iterations for each of ${blocks} blocks,`,
      LIMITS.pbkdf2Rounds,
      'iterations',
    );
  }
}

/** Checks the size of a key. An imported key can be of any size, and the size decides what each use of it costs. */
export function checkKeyCost(key: webcrypto.CryptoKey): void {
  const { modulusLength, publicExponent } = key.algorithm as Partial<webcrypto.RsaKeyAlgorithm>;
  if (modulusLength === undefined) return;
  numberWithin('modulusLength', modulusLength, LIMITS.modulusBits);
  bytesWithin('publicExponent', publicExponent, LIMITS.exponentBytes);
  if (key.type !== 'private') return;
  // Signing uses the primes, and nothing guarantees that their size matches the modulus, so every member is checked.
  for (const [member, value] of Object.entries(
    process.getBuiltinModule('node:crypto').KeyObject.from(key).export({ format: 'jwk' }),
  )) {
    if (Buffer.byteLength(`${value}`, 'base64url') * 8 > LIMITS.modulusBits) {
      throw overLimit(`The key's "${member}"`, LIMITS.modulusBits, 'bits');
    }
  }
}
