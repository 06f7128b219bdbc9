import { SUBTLE_METHODS, type SubtleArgument, type SubtleMethod, type SubtleReply } from '@hardwall/protocol/subtle';
import { viewBytes } from '../bytes.js';
import { tagClass, defineHidden } from '../classes.js';
import { domException } from '../dom-exception.js';
import { host } from '../scope.js';
import { keyFrom, keyId } from './key.js';

function toWire(kind: SubtleArgument, value: unknown): unknown {
  if (kind === 'key') return keyId(value);
  if (kind === 'algorithm' && typeof value === 'object' && value !== null && 'public' in value) {
    return { ...value, public: keyId(value.public) };
  }
  if (kind !== 'data') return viewBytes(value) ?? value;
  const bytes = viewBytes(value);
  if (bytes) return bytes;
  throw new TypeError(
    'The data must be an ArrayBuffer or a typed array. For text, use new TextEncoder().encode(text).',
  );
}

function fromWire(reply: SubtleReply): unknown {
  if ('value' in reply) return reply.value;
  if ('key' in reply) return keyFrom(reply.key);
  return { publicKey: keyFrom(reply.publicKey), privateKey: keyFrom(reply.privateKey) };
}

async function call(method: SubtleMethod, args: unknown[]): Promise<unknown> {
  const request = [method, ...SUBTLE_METHODS[method].map((kind, at) => toWire(kind, args[at]))];
  try {
    return fromWire((await host.request('subtle', request).reply) as SubtleReply);
  } catch (error) {
    // Web Crypto fails with a TypeError or a DOMException. Only the error's name and message reach the isolate, so a
    // DOMException is rebuilt here.
    const { name, message } = error as Error;
    throw name === 'TypeError' || name === 'Error' ? error : domException(message, name);
  }
}

export class SubtleCrypto {}
tagClass(SubtleCrypto, 'SubtleCrypto');
for (const method of Object.keys(SUBTLE_METHODS) as SubtleMethod[]) {
  defineHidden(SubtleCrypto.prototype, method, (...args: unknown[]) => call(method, args));
}
