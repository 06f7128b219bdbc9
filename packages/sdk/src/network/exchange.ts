// Sends one allowed request on, and streams its response back.

import type { IncomingMessage, ServerResponse } from 'node:http';
import { addAbortSignal, PassThrough, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { toCallFailure } from '@hardwall/protocol';
import { decompress } from '../fetch/codings.js';
import { FetchError } from '../fetch/errors.js';
import { CONNECTION_HEADERS, HEAD_BYTES } from '../fetch/request.js';
import { headerPairs, type HttpResponse, type Transport } from '../fetch/transport.js';
import { hasBody } from './rules.js';
import type { Secrets } from './secrets.js';
import type { Swapper } from './swapper.js';

export interface ExchangeSettings {
  secrets: Secrets;
  send: Transport;
  /** Whether `send` is the caller's own function. */
  sendsToCaller: boolean;
}

interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  url: URL;
  signal: AbortSignal;
}

const headerOf = ({ headers }: HttpResponse, wanted: string): string | undefined =>
  headers.flatMap(([name, value]) => (name === wanted ? value : [])).join(', ') || undefined;

/** Writes the response. With secrets, its body is decompressed, since it could not be searched otherwise. */
async function respond(
  secrets: Secrets,
  { request, response, signal }: Exchange,
  answer: HttpResponse,
  conceal: Swapper | undefined,
): Promise<void> {
  const empty = request.method === 'HEAD' || [204, 304].includes(answer.status);
  const coding = headerOf(answer, 'content-encoding');
  // The compressed length of an echo tells how much of a guess matches the secret beside it, even with no body.
  const altered = conceal ? !empty || coding !== undefined : !empty && answer.decompressed && coding !== undefined;
  let body = empty ? [] : answer.read();
  if (conceal && !empty) {
    const plain = answer.decompressed ? body : decompress(Readable.from(body, { objectMode: false }), coding);
    if (!plain) throw new FetchError('FETCH_INVALID', 'the response has an encoding that could hide a secret.');
    // Guard (conceal): a secret that a response echoes is swapped back for its placeholder.
    const concealed = conceal.stream(plain);
    body = concealed;
  }
  const kept = ([name]: [string, string]): boolean =>
    name === 'content-length' || name === 'content-encoding'
      ? !altered
      : !CONNECTION_HEADERS.test(name) && !secrets.isInName(name);
  const shown = (text: string): string => conceal?.text(text) ?? text;
  const headers = answer.headers.filter(kept).flatMap(([name, value]) => [name, shown(value)]);
  // A wrong length from the caller's function would otherwise run into the next response.
  response.strictContentLength = true;
  response.writeHead(answer.status, shown(answer.statusText) || undefined, headers).flushHeaders();
  // The call is over once the last byte is on its way, and so before the guest can act on it.
  await pipeline(body, response, { signal, end: false });
  response.end();
}

/** Gives what the call's `return` event reports. Its errors hold no secret. */
export async function exchange(settings: ExchangeSettings, given: Exchange): Promise<{ status: number }> {
  const { secrets, send, sendsToCaller } = settings;
  const { request, url, signal } = given;
  const own = new Headers(headerPairs(request).filter(([name]) => !CONNECTION_HEADERS.test(name)));
  const { headers: pairs, conceal } = secrets.exchange(url.origin, [...own]);
  // A transport may destroy the body, and that must not end the guest's connection.
  const body = hasBody(request)
    ? addAbortSignal(
        signal,
        request.pipe(new PassThrough()).on('error', () => {}),
      )
    : null;
  let answer: HttpResponse | undefined;
  try {
    if (pairs.flat().reduce((sum, text) => sum + text.length, 0) > HEAD_BYTES)
      throw new FetchError('FETCH_INVALID', `the request's headers hold more than ${HEAD_BYTES} bytes.`);
    const headers = new Headers(pairs);
    // Node's parser has checked the length, and gives exactly that many bytes.
    const length = request.headers['content-length'];
    if (length !== undefined) headers.set('content-length', length);
    // A function that calls fetch() gets a body that is decompressed under headers that say otherwise.
    if (sendsToCaller) headers.set('accept-encoding', 'identity');
    else if (conceal)
      headers.set('accept-encoding', headers.get('accept-encoding')?.includes('gzip') ? 'gzip' : 'identity');
    answer = await send({ url, method: request.method!, headers, body }, signal);
    await respond(secrets, given, answer, conceal);
    return { status: answer.status };
  } catch (error) {
    // The caller's function may have quoted a header, so only the message and code are kept, and they are searched too.
    const hidden = (text: string): string => conceal?.text(text) ?? text;
    const { code, message } = toCallFailure(error);
    throw Object.assign(new TypeError(hidden(message)), typeof code === 'string' && { code: hidden(code) });
  } finally {
    answer?.close();
    body?.destroy();
    // Many programs read no answer until they have sent their whole body.
    request.unpipe().resume();
  }
}
