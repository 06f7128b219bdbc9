import type { IncomingMessage } from 'node:http';
import { codecErrorKind, HardwallError, invalidOptions, MAX_DEPTH } from '@hardwall/protocol';
import type { Reservation } from '../daemon/quota.js';
import { decodeAndMeasure, requestTooLarge } from '../wire/size.js';

/** Reads a JSON object. It stops at the limit, and bounds the nesting before it parses. */
export async function readJson(request: IncomingMessage, maxBytes: number, reservation: Reservation): Promise<object> {
  const chunks: Buffer[] = [];
  let size = 0;
  let text: string;
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      if ((size += chunk.length) > maxBytes) break;
      reservation.grow(size);
      chunks.push(chunk);
    }
    text = size > maxBytes ? '' : new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch (error) {
    if (error instanceof HardwallError) throw error;
    throw invalidOptions('the body was cut short, or is not UTF-8.');
  }
  if (size > maxBytes) throw requestTooLarge(maxBytes);

  try {
    if (text.trimStart().startsWith('{')) {
      const { value, bytes } = decodeAndMeasure({ text }, maxBytes);
      reservation.grow(bytes);
      return value as object;
    }
  } catch (error) {
    if (codecErrorKind(error) === 'too-large') throw requestTooLarge(maxBytes);
    if (!codecErrorKind(error)) throw error;
  }
  throw invalidOptions(`the body must be a JSON object, nested at most ${MAX_DEPTH} deep, such as {"code": "1 + 1"}.`);
}
