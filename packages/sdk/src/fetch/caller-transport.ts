import { addAbortSignal, Readable } from 'node:stream';
import { ReadableStream } from 'node:stream/web';
import { FetchError } from './errors.js';
import type { Transport } from './transport.js';

/** Creates a transport that hands each request to the function that the caller gave as the `fetch` option. */
export function callerTransport(answer: (request: Request) => Response | Promise<Response>): Transport {
  return async ({ url, method, headers, body: given }, signal) => {
    // Request's own wrapper of a Node stream throws an uncaught error if it is cancelled just as the stream ends.
    const body = given instanceof Readable ? ReadableStream.from(given) : given;
    // With 'manual', a function that passes the request on to fetch() still gets to approve each redirect.
    const init = { method, headers, body, signal, redirect: 'manual', duplex: 'half' } as const;
    const response = await answer(new Request(url, init));
    // We avoid instanceof, because frameworks and undici have Response classes of their own.
    if (typeof response?.status !== 'number' || typeof response.headers?.entries !== 'function') {
      throw new FetchError('FETCH_INVALID', "the sandbox's fetch function did not return a Response.");
    }
    if (response.status === 0)
      throw new FetchError('FETCH_NOT_ALLOWED', `the sandbox's fetch function refused ${url.origin}.`);

    const stream = response.body ? Readable.fromWeb(response.body as ReadableStream) : undefined;
    // A reader of the body still sees its errors. If nobody reads it, an error must not become an uncaught exception.
    stream?.on('error', () => {});
    return {
      status: response.status,
      statusText: response.statusText,
      headers: [...response.headers.entries()],
      // A Response that the function made itself has the type 'default'.
      decompressed: (response.type ?? 'default') !== 'default',
      read: () => (stream ? addAbortSignal(signal, stream) : []),
      close: () => stream?.destroy(),
    };
  };
}
