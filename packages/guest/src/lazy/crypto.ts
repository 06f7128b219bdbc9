import type { Library } from '../library.js';
import { viewBytes } from '../stdlib/bytes.js';
import { tagClass } from '../stdlib/classes.js';
import { CryptoKey } from '../stdlib/crypto/key.js';
import { SubtleCrypto } from '../stdlib/crypto/subtle.js';
import { domException } from '../stdlib/dom-exception.js';
import { host } from '../stdlib/scope.js';

const MAX_RANDOM_BYTES = 65_536;

class Crypto {
  readonly subtle = new SubtleCrypto();

  getRandomValues<T>(array: T): T {
    if (!ArrayBuffer.isView(array) || !/^(Big)?(Int|Uint)/.test(array[Symbol.toStringTag as never])) {
      throw domException('getRandomValues takes a typed array of integers, such as a Uint8Array.', 'TypeMismatchError');
    }
    if (array.byteLength > MAX_RANDOM_BYTES) {
      throw domException('getRandomValues fills at most 65,536 bytes at a time.', 'QuotaExceededError');
    }
    viewBytes(array)!.set(host.randomBytes(array.byteLength));
    return array;
  }

  randomUUID(): string {
    const bytes = host.randomBytes(16);
    bytes[6] = (bytes[6]! & 0x0f) | 0x40;
    bytes[8] = (bytes[8]! & 0x3f) | 0x80;
    const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
    return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  }
}
tagClass(Crypto, 'Crypto');

export default (() => ({ crypto: new Crypto(), CryptoKey })) satisfies Library<object>;
