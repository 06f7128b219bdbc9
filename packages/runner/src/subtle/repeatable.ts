// OpenSSL's random numbers cannot be seeded, so a durable run records the outcome of each operation that uses them.

import type { webcrypto } from 'node:crypto';
import type { SubtleMethod } from '@hardwall/protocol/subtle';

type Key = webcrypto.CryptoKey;
type SavedKey = Pick<Key, 'type' | 'algorithm' | 'usages'> & { jwk: webcrypto.JsonWebKey };

export interface RandomOutcome {
  /** What the operation gave when the program was run before. */
  recorded: string | undefined;
  record(text: string): void;
}

export const perform = (method: SubtleMethod, args: unknown[]): Promise<unknown> =>
  Reflect.apply(crypto.subtle[method], crypto.subtle, args);

async function generateAndSave([algorithm, , usages]: unknown[]): Promise<string> {
  const made = (await perform('generateKey', [algorithm, true, usages])) as Key | webcrypto.CryptoKeyPair;
  const save = async (key: Key): Promise<SavedKey> => {
    // The key's own data holds the rest of an RSA key's parameters.
    const { modulusLength: _, publicExponent: __, ...parameters } = key.algorithm as webcrypto.RsaKeyAlgorithm;
    return {
      type: key.type,
      algorithm: parameters,
      usages: key.usages,
      jwk: await crypto.subtle.exportKey('jwk', key),
    };
  };
  return JSON.stringify(
    await Promise.all(('publicKey' in made ? [made.publicKey, made.privateKey] : [made]).map(save)),
  );
}

async function loadKeys(text: string, extractable: unknown): Promise<unknown> {
  const load = ({ type, algorithm, usages, jwk }: SavedKey): Promise<unknown> =>
    perform('importKey', ['jwk', jwk, algorithm, extractable || type === 'public', usages]);
  const [first, privateKey] = await Promise.all((JSON.parse(text) as SavedKey[]).map(load));
  return privateKey ? { publicKey: first, privateKey } : first;
}

/** Like `perform`, but an operation that is random gives what it gave before. */
export async function performRepeatably(
  method: SubtleMethod,
  args: unknown[],
  outcome: RandomOutcome,
): Promise<unknown> {
  const once = async (make: () => Promise<string>): Promise<string> => {
    const text = outcome.recorded ?? (await make());
    if (outcome.recorded === undefined) outcome.record(text);
    return text;
  };
  if (method === 'generateKey') return loadKeys(await once(() => generateAndSave(args)), args[1]);

  // With a secret key, all that is random comes from the guest, such as an initialisation vector.
  const key = method === 'wrapKey' ? args[2] : method === 'sign' || method === 'encrypt' ? args[1] : undefined;
  if (!key || (key as Key).type === 'secret') return perform(method, args);
  const text = await once(async () => Buffer.from((await perform(method, args)) as ArrayBuffer).toString('base64'));
  return new Uint8Array(Buffer.from(text, 'base64')).buffer;
}
