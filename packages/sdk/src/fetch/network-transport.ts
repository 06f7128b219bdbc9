import type { LookupAddress } from 'node:dns';
import http from 'node:http';
import https from 'node:https';
import { pipeline, type Readable, type Transform } from 'node:stream';
import zlib from 'node:zlib';
import { checkedAddresses, type Policy } from './destination.js';
import { FetchError } from './errors.js';
import type { Transport, HttpRequest } from './transport.js';

const DEFAULT_HEADERS = { accept: '*/*', 'accept-encoding': 'gzip, deflate, br', 'user-agent': 'hardwall' };

// Like a browser's, these decoders accept an empty body and a body whose trailer is missing.
const unzip = (): Transform => zlib.createUnzip({ finishFlush: zlib.constants.Z_SYNC_FLUSH });
const DECODERS = new Map<string, () => Transform>([
  ['gzip', unzip],
  ['x-gzip', unzip],
  ['deflate', unzip],
  ['br', () => zlib.createBrotliDecompress({ finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH })],
  ['zstd', () => zlib.createZstdDecompress()],
]);

function send(
  { url, method, headers, body }: HttpRequest,
  addresses: LookupAddress[],
  signal: AbortSignal,
): Promise<http.IncomingMessage> {
  return new Promise((resolve, reject) => {
    const request = (url.protocol === 'https:' ? https : http).request(url, {
      method,
      headers: { ...DEFAULT_HEADERS, ...Object.fromEntries(headers), ...(body && { 'content-length': body.length }) },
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
    request.end(body ?? undefined);
  });
}

function decoded(response: http.IncomingMessage): Readable {
  const coding = response.headers['content-encoding']?.trim().toLowerCase() ?? '';
  // Nested compression is refused, because it multiplies the work that a few bytes can cause.
  if (coding.includes(','))
    throw new FetchError('FETCH_INVALID', `the response is compressed more than once (${coding}).`);
  const decoder = DECODERS.get(coding)?.();
  return decoder ? pipeline(response, decoder, () => {}) : response;
}

/** Keeps only an error's code, because Node's messages reveal addresses on the caller's network. */
function networkError(error: unknown, url: URL): FetchError {
  if (error instanceof FetchError) return error;
  const code = (error as NodeJS.ErrnoException).code ?? 'ERR_NETWORK';
  return new FetchError(code, `the request to ${url.origin} ended in ${code}.`);
}

/** Creates a transport that sends requests over the network, but only to addresses that the policy allows. */
export function networkTransport(policy: Policy): Transport {
  return async (request, signal) => {
    const fail = (error: unknown): never => {
      throw networkError(error, request.url);
    };
    const addresses = await checkedAddresses(policy, request.url).catch(fail);
    signal.throwIfAborted();
    const response = await send(request, addresses, signal).catch(fail);
    return {
      status: response.statusCode!,
      statusText: response.statusMessage ?? '',
      headers: Object.entries(response.headersDistinct).flatMap(([name, values = []]) =>
        values.map((value): [string, string] => [name, value]),
      ),
      async *read() {
        try {
          yield* decoded(response);
        } catch (error) {
          fail(error);
        }
      },
      close: () => response.destroy(),
    };
  };
}
