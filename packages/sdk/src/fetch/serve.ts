import type { FetchReply } from '@hardwall/protocol/fetch';
import { ByteQueue } from '../byte-queue.js';
import { callerTransport } from './caller-transport.js';
import { networkTransport } from './network-transport.js';
import { FetchError, tooLarge } from './errors.js';
import type { HttpResponse, HttpRequest } from './transport.js';
import type { FetchOption } from './option.js';
import { redirected, redirectLocation } from './redirect.js';
import { parseRequest } from './request.js';

const MAX_REDIRECTS = 20;

async function readBody(response: HttpResponse, maxBytes: number): Promise<Uint8Array> {
  const body = new ByteQueue();
  for await (const chunk of response.read()) {
    if (body.length + chunk.length > maxBytes) throw tooLarge('the response body', maxBytes);
    body.push(chunk);
  }
  return body.take();
}

/** Performs a guest's request. Redirects are followed here, so that each one is checked like the first request. */
export async function serve(
  option: Exclude<FetchOption, false>,
  args: unknown[],
  { signal, maxBytes }: { signal: AbortSignal; maxBytes: number },
): Promise<FetchReply> {
  const send = typeof option === 'function' ? callerTransport(option) : networkTransport(option);
  const { redirect, ...first } = parseRequest(args, maxBytes);
  let request: HttpRequest = first;

  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    signal.throwIfAborted();
    const response = await send(request, signal);
    try {
      const { status, statusText, headers } = response;
      const location = redirect === 'manual' ? undefined : redirectLocation(response);
      if (location === undefined) {
        const body =
          request.method === 'HEAD' || [204, 205, 304].includes(status) ? null : await readBody(response, maxBytes);
        return { url: request.url.href, redirected: redirects > 0, status, statusText, headers, body };
      }
      if (redirect === 'error')
        throw new FetchError('FETCH_REDIRECT', "the response is a redirect, and redirect is 'error'.");
      request = redirected(request, status, location);
    } finally {
      response.close();
    }
  }
  throw new FetchError('FETCH_REDIRECT', `there were more than ${MAX_REDIRECTS} redirects.`);
}
