// Node's hashes, HMAC and key derivation, over @noble/hashes.

import { blake2b, blake2s } from '@noble/hashes/blake2.js';
import { hkdf } from '@noble/hashes/hkdf.js';
import { hmac } from '@noble/hashes/hmac.js';
import { md5, ripemd160, sha1 } from '@noble/hashes/legacy.js';
import { pbkdf2 } from '@noble/hashes/pbkdf2.js';
import { scrypt } from '@noble/hashes/scrypt.js';
import { sha224, sha256, sha384, sha512, sha512_224, sha512_256 } from '@noble/hashes/sha2.js';
import { sha3_224, sha3_256, sha3_384, sha3_512, shake128, shake256 } from '@noble/hashes/sha3.js';
import type { CHash } from '@noble/hashes/utils.js';
import { viewBytes } from '../bytes.js';
import { tagClass } from '../classes.js';
import { codedError, invalidType } from './errors.js';
import { LazyTransform } from './lazy-stream.js';

type Encoding = BufferEncoding | 'buffer' | undefined;
type State = { update(data: Uint8Array): unknown; digest(): Uint8Array; clone(): State };

const ALGORITHMS = new Map<string, unknown>([
  ...Object.entries({ md5, ripemd160, sha1, sha224, sha256, sha384, sha512, shake128, shake256 }),
  ...Object.entries({ sha512_224, sha512_256, sha3_224, sha3_256, sha3_384, sha3_512 }),
  ...Object.entries({ blake2b512: blake2b, blake2s256: blake2s }),
]);

export const getHashes = (): string[] => [...ALGORITHMS.keys()].map((name) => name.replace('_', '-')).sort();

function algorithmNamed(name: unknown): CHash {
  if (typeof name !== 'string') throw invalidType('algorithm', 'of type string', name);
  // OpenSSL also knows these by names such as SHA-256, SHA2-256 and RSA-SHA256.
  const key = name
    .toLowerCase()
    .replace(/^rsa-/, '')
    .replace(/^sha2?-/, 'sha')
    .replace(/[-/]/, '_');
  if (!ALGORITHMS.has(key))
    throw new Error(`Digest method not supported: ${name}. There are ${getHashes().join(', ')}.`);
  return ALGORITHMS.get(key) as CHash;
}

class SecretKey {
  readonly type = 'secret';
  readonly #bytes: Buffer;

  constructor(bytes: Uint8Array) {
    this.#bytes = Buffer.from(bytes);
  }

  get symmetricKeySize(): number {
    return this.#bytes.length;
  }

  export(): Buffer {
    return Buffer.from(this.#bytes);
  }
}
tagClass(SecretKey, 'KeyObject');

export const createSecretKey = (key: unknown, encoding?: Encoding): object =>
  new SecretKey(toBytes('key', key, encoding));

/** With `false` as the encoding, a string is refused. */
export function toBytes(name: string, data: unknown, encoding?: Encoding | false): Uint8Array {
  if (typeof data === 'string' && encoding !== false)
    return Buffer.from(data, encoding === 'buffer' ? undefined : encoding);
  const bytes = data instanceof SecretKey ? data.export() : viewBytes(data);
  if (bytes) return bytes;
  const views = 'an instance of Buffer, TypedArray, or DataView';
  throw invalidType(name, encoding === false ? views : `of type string or ${views}`, data);
}

function encoded(bytes: Uint8Array, encoding?: Encoding): Buffer | string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return encoding && Buffer.isEncoding(encoding) ? buffer.toString(encoding) : buffer;
}

const finalized = (): Error => codedError(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');

export class Hash extends LazyTransform {
  readonly #state: State;
  #digest: Uint8Array | undefined;
  #isFinal = false;

  constructor(state: State) {
    super();
    this.#state = state;
  }

  update(data: unknown, encoding?: Encoding): this {
    if (this.#digest) throw finalized();
    this.#state.update(toBytes('data', data, encoding));
    return this;
  }

  digest(encoding?: Encoding): Buffer | string {
    if (this.#isFinal) throw finalized();
    this.#isFinal = true;
    return encoded((this.#digest ??= this.#state.digest()), encoding);
  }

  copy(): Hash {
    if (this.#digest) throw finalized();
    return new Hash(this.#state.clone());
  }

  _transform(chunk: Buffer, _encoding: unknown, done: () => void): void {
    this.update(chunk);
    done();
  }

  /** A program may still call `digest` after the stream has ended. */
  _flush(done: (error: null, last: unknown) => void): void {
    done(null, encoded((this.#digest ??= this.#state.digest())));
  }
}
tagClass(Hash, 'Hash');

export class Hmac extends Hash {}
tagClass(Hmac, 'Hmac');

export function createHash(name: unknown, options?: { outputLength?: number }): Hash {
  const algorithm = algorithmNamed(name) as CHash<never, { dkLen: number } | undefined>;
  const dkLen = options?.outputLength;
  return new Hash(algorithm.create(dkLen === undefined ? undefined : { dkLen }));
}

export const createHmac = (name: unknown, key: unknown): Hmac =>
  new Hmac(hmac.create(algorithmNamed(name), toBytes('key', key)));

export const hash = (name: unknown, data: unknown, encoding: Encoding = 'hex'): Buffer | string =>
  encoded(algorithmNamed(name)(toBytes('input', data)), encoding);

export function pbkdf2Sync(password: unknown, salt: unknown, c: number, dkLen: number, name: unknown): unknown {
  return encoded(pbkdf2(algorithmNamed(name), toBytes('password', password), toBytes('salt', salt), { c, dkLen }));
}

export function hkdfSync(name: unknown, key: unknown, salt: unknown, info: unknown, length: number): ArrayBufferLike {
  return hkdf(algorithmNamed(name), toBytes('ikm', key), toBytes('salt', salt), toBytes('info', info), length).buffer;
}

export function scryptSync(
  password: unknown,
  salt: unknown,
  dkLen: number,
  options: Record<string, number> = {},
): unknown {
  const { cost = 16_384, blockSize = 8, parallelization = 1, N = cost, r = blockSize, p = parallelization } = options;
  return encoded(scrypt(toBytes('password', password), toBytes('salt', salt), { N, r, p, dkLen }));
}
