import { tagClass } from '../classes.js';
import type { AbortSignal } from '../events/abort.js';
import { loadPart } from '../parts.js';
import { Body, copyBody, extractBody, hasBody, takeBody } from './body.js';
import { Headers, type HeadersInit, TOKEN } from './headers.js';

export interface RequestInit {
  method?: string;
  headers?: HeadersInit;
  body?: unknown;
  redirect?: string;
  signal?: AbortSignal | null;
}

export function absoluteUrl(input: unknown): string {
  const url = loadPart('url').URL.parse(`${input}`);
  if (!url) throw new TypeError(`Failed to parse URL from ${input}: it must be absolute, as in https://host/path.`);
  return url.href;
}

function checkedMethod(method: string): string {
  if (!TOKEN.test(method)) throw new TypeError(`'${method}' is not a valid HTTP method.`);
  return /^(delete|get|head|options|patch|post|put)$/i.test(method) ? method.toUpperCase() : method;
}

/** Returns the signal that the program supplied, if any. The public `signal` getter would create one instead. */
export let givenSignal: (request: Request) => AbortSignal | undefined;

export class Request extends Body {
  readonly #url: string;
  readonly #method: string;
  readonly #headers: Headers;
  readonly #redirect: string;
  #signal: AbortSignal | undefined;

  static {
    givenSignal = (request) => request.#signal;
  }

  constructor(input: unknown, options?: RequestInit | null) {
    const init = options ?? {};
    const base = input instanceof Request ? input : undefined;
    const url = base?.url ?? absoluteUrl(input);
    const method = checkedMethod(`${init.method ?? base?.method ?? 'GET'}`);
    const headers = new Headers(init.headers ?? base?.headers);
    const redirect = init.redirect ?? base?.redirect ?? 'follow';
    if (!['follow', 'manual', 'error'].includes(redirect)) {
      throw new TypeError(`redirect must be 'follow', 'manual' or 'error', not '${redirect}'.`);
    }
    if (init.signal != null && !(init.signal instanceof loadPart('events').AbortSignal)) {
      throw new TypeError("signal must be an AbortSignal, such as an AbortController's signal.");
    }
    if ((method === 'GET' || method === 'HEAD') && (init.body != null || (base && hasBody(base)))) {
      throw new TypeError('Request with GET/HEAD method cannot have body.');
    }
    super(init.body == null && base ? takeBody(base) : extractBody(init.body, headers));
    this.#url = url;
    this.#method = method;
    this.#headers = headers;
    this.#redirect = redirect;
    this.#signal = init.signal === undefined ? base && base.#signal : (init.signal ?? undefined);
  }

  get url(): string {
    return this.#url;
  }
  get method(): string {
    return this.#method;
  }
  get headers(): Headers {
    return this.#headers;
  }
  get redirect(): string {
    return this.#redirect;
  }

  get signal(): AbortSignal {
    return (this.#signal ??= new (loadPart('events').AbortController)().signal);
  }

  clone(): Request {
    return new Request(this, { body: copyBody(this) });
  }
}
tagClass(Request, 'Request', ['method', 'url', 'headers', 'redirect']);
