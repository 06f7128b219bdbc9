import type { FetchRequest } from '@hardwall/protocol/fetch';
import { z } from 'zod';
import { FetchError, tooLarge } from './errors.js';
import type { HttpRequest } from './transport.js';

export const HEAD_BYTES = 65_536;
export const MAX_HEADERS = 256;

/** These headers are dropped. They could reach another site on an allowed server, or smuggle a second request. */
export const CONNECTION_HEADERS =
  /^(host|connection|content-length|transfer-encoding|te|trailer|upgrade|expect|keep-alive|proxy-.*)$/i;

export const isSupportedMethod = (method: string): boolean => !/^(connect|trace|track)$/i.test(method);

const token = z
  .string()
  .max(256)
  .regex(/^[\w!#$%&'*+.^`|~-]+$/);
const requestSchema: z.ZodType<FetchRequest> = z.object({
  url: z.string().max(HEAD_BYTES),
  method: token.refine(isSupportedMethod, 'this method is not supported'),
  // The length is checked first, so that a huge array is refused without validating each item.
  headers: z
    .custom<unknown>((value) => Array.isArray(value) && value.length <= MAX_HEADERS, `expected at most ${MAX_HEADERS}`)
    .pipe(
      z.array(
        z.tuple([
          token,
          z
            .string()
            .max(HEAD_BYTES)
            .regex(/^[\t -~\x80-\xff]*$/),
        ]),
      ),
    )
    .refine((pairs) => pairs.flat().join('').length <= HEAD_BYTES, `expected at most ${HEAD_BYTES} bytes`),
  body: z.instanceof(Uint8Array).nullable(),
  redirect: z.enum(['follow', 'manual', 'error']),
});

export function checkedUrl(text: string, base?: URL): URL {
  const url = URL.parse(text, base?.href);
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new FetchError('FETCH_INVALID', `${text.slice(0, 200)} is not an http: or https: URL.`);
  }
  if (url.username || url.password) {
    throw new FetchError('FETCH_INVALID', 'a URL cannot hold credentials. Send an Authorization header.');
  }
  url.hash = '';
  return url;
}

/** Validates the arguments of a guest's `fetch` call, which are untrusted, and builds the request. */
export function parseRequest(args: unknown[], maxBytes: number): HttpRequest & Pick<FetchRequest, 'redirect'> {
  const parsed = requestSchema.safeParse(args[0]);
  if (!parsed.success) {
    const { path, message } = parsed.error.issues[0]!;
    throw new FetchError('FETCH_INVALID', `${['request', ...path].join('.')} is invalid: ${message}.`);
  }
  const { url, headers, body, redirect } = parsed.data;
  const method = parsed.data.method.toUpperCase();
  if (body && body.length > maxBytes) throw tooLarge('the request body', maxBytes);
  if (body && (method === 'GET' || method === 'HEAD'))
    throw new FetchError('FETCH_INVALID', `a ${method} request cannot have a body.`);
  return {
    url: checkedUrl(url),
    method,
    headers: new Headers(headers.filter(([name]) => !CONNECTION_HEADERS.test(name))),
    body,
    redirect,
  };
}
