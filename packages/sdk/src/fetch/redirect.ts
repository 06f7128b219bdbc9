import type { Incoming, Outgoing } from './exchange.js';
import { checkedUrl } from './request.js';

/** An API key can be in a header of any name, so only these follow a redirect to another origin. */
const HARMLESS_HEADERS =
  /^(accept(-encoding|-language)?|content-(type|encoding|language)|range|user-agent|cache-control)$/;

export function redirectLocation({ status, headers }: Incoming): string | undefined {
  return [301, 302, 303, 307, 308].includes(status) ? headers.find(([name]) => name === 'location')?.[1] : undefined;
}

/** The request that follows a redirect. */
export function redirected(request: Outgoing, status: number, location: string): Outgoing {
  // A header is read as Latin-1, and servers write UTF-8 in this one.
  const url = checkedUrl(Buffer.from(location, 'latin1').toString(), request.url);
  const becomesGet = status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST';
  const headers = [...request.headers].filter(
    ([name]) =>
      (url.origin === request.url.origin || HARMLESS_HEADERS.test(name)) &&
      !(becomesGet && name.startsWith('content-')),
  );
  return {
    url,
    method: becomesGet ? 'GET' : request.method,
    headers: new Headers(headers),
    body: becomesGet ? null : request.body,
  };
}
