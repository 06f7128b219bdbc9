import { pbkdf2Sync, webcrypto } from 'node:crypto';
import { afterEach, expect, test, vi } from 'vitest';
import { SubtleService } from '../../src/subtle/index.js';

const bytes = (length) => new Uint8Array(length);
const hmac = { name: 'HMAC', hash: 'SHA-256' };
const rsa = { name: 'RSA-PSS', hash: 'SHA-256', modulusLength: 2048, publicExponent: Uint8Array.of(1, 0, 1) };
const pbkdf2 = (iterations) => ({ name: 'pbkdf2', hash: { name: 'sha-256' }, salt: bytes(8), iterations });
const importHmac = (service, length = 32) => service.call(['importKey', 'raw', bytes(length), hmac, false, ['sign']]);
const overLimit = { name: 'QuotaExceededError' };

async function withPassword() {
  const service = new SubtleService();
  await service.call(['importKey', 'raw', bytes(4), 'PBKDF2', false, ['deriveBits', 'deriveKey']]);
  return service;
}

afterEach(() => vi.restoreAllMocks());

test('a key stays in the service that made it', async () => {
  const service = new SubtleService();
  expect(await importHmac(service)).toEqual({
    key: {
      id: 0,
      type: 'secret',
      extractable: false,
      usages: ['sign'],
      algorithm: { name: 'HMAC', hash: { name: 'SHA-256' }, length: 256 },
    },
  });
  await expect(service.call(['exportKey', 'raw', 0])).rejects.toThrow(/not extractable/);
  await expect(new SubtleService().call(['sign', 'HMAC', 0, bytes(1)])).rejects.toThrow(
    /not one that this sandbox made/,
  );
});

test('PBKDF2 takes the iterations that are advised for passwords', async () => {
  const { value } = await (await withPassword()).call(['deriveBits', pbkdf2(600_000), 0, 256]);
  expect(Buffer.from(value)).toEqual(pbkdf2Sync(bytes(4), bytes(8), 600_000, 32, 'sha256'));
});

test.for([
  ['iterations', ['deriveBits', pbkdf2(2_000_001), 0, 256]],
  ['iterations times blocks', ['deriveBits', pbkdf2(1_000_001), 0, 264]],
  ['iterations times the blocks of a key', ['deriveKey', pbkdf2(1_000_001), 0, hmac, false, ['sign']]],
  ['derived bits', ['deriveBits', pbkdf2(1), 0, 8200]],
  ['the length of a new key', ['generateKey', { ...hmac, length: 2 ** 31 }, false, ['sign']]],
  ['a modulus', ['generateKey', { ...rsa, modulusLength: 4104 }, false, ['sign']]],
  ['an exponent', ['generateKey', { ...rsa, publicExponent: bytes(5).fill(1) }, false, ['sign']]],
  ['an imported modulus', ['importKey', 'jwk', { kty: 'RSA', e: 'AQAB', n: '_'.repeat(1024) }, rsa, false, ['verify']]],
  [
    'imported primes',
    [
      'importKey',
      'jwk',
      {
        kty: 'RSA',
        e: 'AQAB',
        ...Object.fromEntries(['n', 'd', 'dp', 'dq', 'qi'].map((name) => [name, '_'.repeat(340)])),
        p: '_'.repeat(4000),
        q: '_'.repeat(4000),
      },
      rsa,
      false,
      ['sign'],
    ],
  ],
  ['key data', ['importKey', 'raw', bytes(4097), hmac, false, ['sign']]],
  ['data', ['digest', 'SHA-256', bytes(16 * 1024 * 1024 + 1)]],
])('there is a cap on %s', async ([, args]) => {
  await expect((await withPassword()).call(args)).rejects.toMatchObject(overLimit);
});

test.for([
  [[]],
  [['constructor']],
  [['digest', null, bytes(1)]],
  [['digest', 'SHA-256', 'text']],
  [['deriveBits', pbkdf2('3000000'), 0, 256]],
  [['deriveBits', pbkdf2(1), 0, -8]],
  [['deriveBits', pbkdf2(1), 'length', 8]],
  [['importKey', 'pem', bytes(1), hmac, false, []]],
  [['importKey', 'jwk', { k: {} }, hmac, false, []]],
  [['generateKey', hmac, false, 'sign']],
])('malformed arguments are a TypeError: %#', async ([args]) => {
  await expect((await withPassword()).call(args)).rejects.toThrow(TypeError);
});

test('an algorithm whose cost is not bounded here is not offered', async () => {
  const call = new SubtleService().call(['deriveBits', { name: 'Argon2id' }, 0, 256]);
  await expect(call).rejects.toMatchObject({ name: 'NotSupportedError', message: expect.stringContaining('PBKDF2') });
});

test('there is a cap on keys', async () => {
  const service = new SubtleService();
  await Promise.all(Array.from({ length: 4096 }, () => importHmac(service)));
  await expect(importHmac(service)).rejects.toMatchObject(overLimit);
});

test('operations run one at a time, and a failure does not stop the next', async () => {
  const service = new SubtleService();
  const events = [];
  vi.spyOn(webcrypto.subtle, 'digest').mockImplementation(async (_, data) => {
    events.push(`start ${data.length}`);
    await new Promise(setImmediate);
    events.push(`end ${data.length}`);
    throw new Error('failed');
  });
  await Promise.allSettled([1, 2].map((length) => service.call(['digest', 'SHA-1', bytes(length)])));
  expect(events).toEqual(['start 1', 'end 1', 'start 2', 'end 2']);
});

test('waiting operations are bounded in bytes, and finished ones give theirs back', async () => {
  const service = new SubtleService();
  const digest = () => service.call(['digest', 'SHA-1', bytes(10 * 1024 * 1024)]);
  const results = await Promise.allSettled([digest(), digest(), digest(), digest()]);
  expect(results.map(({ status, reason }) => reason?.name ?? status)).toEqual([
    ...Array(3).fill('fulfilled'),
    overLimit.name,
  ]);
  await expect(digest()).resolves.toHaveProperty('value');
});

test('cancel drops what is waiting and keeps the keys', async () => {
  const service = await withPassword();
  const derive = vi.spyOn(webcrypto.subtle, 'deriveBits');
  const waiting = service.call(['deriveBits', pbkdf2(1), 0, 256]);
  service.cancel();
  await expect(waiting).rejects.toMatchObject({ name: 'AbortError' });
  expect(derive).not.toHaveBeenCalled();
  await expect(service.call(['deriveBits', pbkdf2(1), 0, 256])).resolves.toHaveProperty('value');
});
