import type { HttpResponse, HttpRequest } from './transport.js';
import { checkedUrl } from './request.js';

/** Only these headers follow a redirect to another origin, because a header of any other name may hold an API key. */
const CROSS_ORIGIN_HEADERS =
  /^(accept(-encoding|-language)?|content-(type|encoding|language)|range|user-agent|cache-control)$/;

export function redirectLocation({ status, headers }: HttpResponse): string | undefined {
  return [301, 302, 303, 307, 308].includes(status) ? headers.find(([name]) => name === 'location')?.[1] : undefined;
}

/** Builds the request with which to follow a redirect. */
export function redirected(request: HttpRequest, status: number, location: string): HttpRequest {
  // Node decodes headers as Latin-1, but servers write the Location header in UTF-8.
  const url = checkedUrl(Buffer.from(location, 'latin1').toString(), request.url);
  const becomesGet = status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST';
  const headers = [...request.headers].filter(
    ([name]) =>
      (url.origin === request.url.origin || CROSS_ORIGIN_HEADERS.test(name)) &&
      !(becomesGet && name.startsWith('content-')),
  );
  return {
    url,
    method: becomesGet ? 'GET' : request.method,
    headers: new Headers(headers),
    body: becomesGet ? null : request.body,
  };
}
