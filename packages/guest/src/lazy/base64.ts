import { toBase64 } from '@exodus/bytes/base64.js';
import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import type { Library } from '../library.js';
import { domException } from '../stdlib/dom-exception.js';
import { decodeUnpadded } from '../stdlib/text/base64.js';
import { toTextInChunks } from '../stdlib/text/chunks.js';

function atob(data: unknown): string {
  if (arguments.length === 0) throw new TypeError('atob needs a string to decode.');
  let text = `${data}`.replace(/[\t\n\f\r ]+/g, '');
  if (text.length % 4 === 0) text = text.replace(/==?$/, '');
  const bad = /[^A-Za-z0-9+/]/.exec(text)?.[0];
  if (bad === undefined && text.length % 4 !== 1) return latin1toString(decodeUnpadded(text));
  const cause = bad === undefined ? 'its length is wrong' : `it holds ${JSON.stringify(bad)}`;
  const advice = bad === '-' || bad === '_' ? " For base64url, use Buffer.from(text, 'base64url')." : '';
  throw domException(`The string to be decoded is not base64: ${cause}.${advice}`, 'InvalidCharacterError');
}

function btoa(data: unknown): string {
  if (arguments.length === 0) throw new TypeError('btoa needs a string to encode.');
  const text = `${data}`;
  if (!/[\u0100-\uffff]/.test(text)) return toTextInChunks(latin1fromString(text), toBase64);
  const message =
    "Invalid character: btoa takes only Latin-1. For other text, use Buffer.from(text).toString('base64').";
  throw domException(message, 'InvalidCharacterError');
}

export default (() => ({ atob, btoa })) satisfies Library<object>;
