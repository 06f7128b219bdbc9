import type { FetchReply } from '@hardwall/protocol/fetch';
import { byCaller } from './by-caller.js';
import { byNetwork } from './by-network.js';
import { FetchError, tooLarge } from './errors.js';
import type { Incoming, Outgoing } from './exchange.js';
import type { FetchOption } from './option.js';
import { redirected, redirectLocation } from './redirect.js';
import { parseRequest } from './request.js';

const MAX_REDIRECTS = 20;

async function readBody(response: Incoming, maxBytes: number): Promise<Uint8Array> {
  // One growing buffer, since a list of one-byte chunks would take far more memory than the limit.
  let body = new Uint8Array();
  let length = 0;
  for await (const chunk of response.read()) {
    const end = length + chunk.length;
    if (end > maxBytes) throw tooLarge('the response body', maxBytes);
    if (end > body.length) body = new Uint8Array(body.buffer.transfer(Math.min(end * 2, maxBytes)));
    body.set(chunk, length);
    length = end;
  }
  return new Uint8Array(body.buffer.transfer(length));
}

/** Makes a guest's request, and follows its redirects one exchange at a time. */
export async function serve(
  option: Exclude<FetchOption, false>,
  args: unknown[],
  { signal, maxBytes }: { signal: AbortSignal; maxBytes: number },
): Promise<FetchReply> {
  const exchange = typeof option === 'function' ? byCaller(option) : byNetwork(option);
  const { redirect, ...first } = parseRequest(args, maxBytes);
  let request: Outgoing = first;

  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    signal.throwIfAborted();
    const response = await exchange(request, signal);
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
