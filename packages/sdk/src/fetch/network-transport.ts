import type { LookupAddress } from 'node:dns';
import http from 'node:http';
import https from 'node:https';
import { Readable } from 'node:stream';
import { decompress } from './codings.js';
import { checkedAddresses, type Policy } from './destination.js';
import { FetchError } from './errors.js';
import { headerPairs, type Transport, type HttpRequest } from './transport.js';

const DEFAULT_HEADERS = { accept: '*/*', 'accept-encoding': 'gzip, deflate, br', 'user-agent': 'hardwall' };

/** The framing is always stated. For some methods Node would send a stream with none, and so as a second request. */
function framing({ headers, body }: HttpRequest): http.OutgoingHttpHeaders {
  if (body instanceof Uint8Array) return { 'content-length': body.length };
  return body && !headers.has('content-length') ? { 'transfer-encoding': 'chunked' } : {};
}

function send(
  given: HttpRequest,
  defaults: http.OutgoingHttpHeaders,
  addresses: LookupAddress[],
  signal: AbortSignal,
): Promise<http.IncomingMessage> {
  const { url, method, headers, body } = given;
  return new Promise((resolve, reject) => {
    const request = (url.protocol === 'https:' ? https : http).request(url, {
      method,
      headers: { ...defaults, ...Object.fromEntries(headers), ...framing(given) },
      signal,
      // A shared agent might reuse a socket, or go through a proxy, whose address was never checked.
      agent: false,
      // Use the addresses that were checked. A second DNS lookup could return different ones (DNS rebinding).
      lookup: (_, { all }, done) =>
        process.nextTick(() => (all ? done(null, addresses) : done(null, addresses[0]!.address, addresses[0]!.family))),
    });
    request.on('response', resolve).on('error', reject);
    // Node closes the connection, with no error, when a server switches protocols.
    request.on('close', () => reject(Object.assign(new Error('closed'), { code: 'ECONNRESET' })));
    if (body instanceof Readable) body.pipe(request);
    else request.end(body ?? undefined);
  });
}

function decoded(response: http.IncomingMessage): Readable {
  const coding = response.headers['content-encoding']?.trim().toLowerCase() ?? '';
  // Nested compression is refused, because it multiplies the work that a few bytes can cause.
  if (coding.includes(','))
    throw new FetchError('FETCH_INVALID', `the response is compressed more than once (${coding}).`);
  return decompress(response, coding) ?? response;
}

/** Keeps only an error's code, because Node's messages reveal addresses on the caller's network. */
function networkError(error: unknown, url: URL): FetchError {
  if (error instanceof FetchError) return error;
  const code = (error as NodeJS.ErrnoException).code ?? 'ERR_NETWORK';
  return new FetchError(code, `the request to ${url.origin} ended in ${code}.`);
}

/**
 * Creates a transport that sends requests over the network, but only to addresses that the policy allows. With
 * `verbatim`, it adds no headers of its own and decompresses nothing.
 */
export function networkTransport(policy: Policy, { verbatim = false } = {}): Transport {
  return async (request, signal) => {
    const fail = (error: unknown): never => {
      throw networkError(error, request.url);
    };
    const addresses = await checkedAddresses(policy, request.url).catch(fail);
    signal.throwIfAborted();
    const response = await send(request, verbatim ? {} : DEFAULT_HEADERS, addresses, signal).catch(fail);
    return {
      status: response.statusCode!,
      statusText: response.statusMessage ?? '',
      headers: headerPairs(response),
      decompressed: !verbatim,
      async *read() {
        try {
          yield* verbatim ? response : decoded(response);
        } catch (error) {
          fail(error);
        }
      },
      close: () => response.destroy(),
    };
  };
}
