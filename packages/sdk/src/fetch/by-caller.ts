import { addAbortSignal, Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { FetchError } from './errors.js';
import type { Exchange } from './exchange.js';

/** Exchanges that the caller's function answers. */
export function byCaller(answer: (request: Request) => Response | Promise<Response>): Exchange {
  return async ({ url, method, headers, body }, signal) => {
    // 'manual', so that a function which passes the request to fetch() is asked again about each redirect.
    const response = await answer(new Request(url, { method, headers, body, signal, redirect: 'manual' }));
    // Not instanceof: frameworks and undici have Response classes of their own.
    if (typeof response?.status !== 'number' || typeof response.headers?.entries !== 'function') {
      throw new FetchError('FETCH_INVALID', "the sandbox's fetch function did not return a Response.");
    }
    if (response.status === 0)
      throw new FetchError('FETCH_NOT_ALLOWED', `the sandbox's fetch function refused ${url.origin}.`);

    const stream = response.body ? Readable.fromWeb(response.body as ReadableStream) : undefined;
    // A failure reaches whoever reads. An unread body's must not become an uncaught error.
    stream?.on('error', () => {});
    return {
      status: response.status,
      statusText: response.statusText,
      headers: [...response.headers.entries()],
      read: () => (stream ? addAbortSignal(signal, stream) : []),
      close: () => stream?.destroy(),
    };
  };
}
