import type { FetchReply } from '@hardwall/protocol/fetch';
import { tagClass } from '../classes.js';
import { Body, copyBody, extractBody } from './body.js';
import { Headers, type HeadersInit } from './headers.js';
import { absoluteUrl } from './request.js';

interface ResponseInit {
  status?: number;
  statusText?: string;
  headers?: HeadersInit;
}

export let receivedResponse: (reply: FetchReply) => Response;

export class Response extends Body {
  readonly #headers: Headers;
  #head: { status: number; statusText: string; type: string; url: string; redirected: boolean };

  static {
    receivedResponse = ({ body, headers, ...head }) => {
      const response = new Response(body, { headers });
      response.#head = { ...head, type: 'basic' };
      return response;
    };
  }

  constructor(body?: unknown, init?: ResponseInit | null) {
    const status = Math.trunc(init?.status ?? 200);
    if (!(status >= 200 && status <= 599)) throw new RangeError('status must be in the range of 200 to 599.');
    if (body != null && [204, 205, 304].includes(status)) {
      throw new TypeError(`A response with status ${status} cannot have a body.`);
    }
    const headers = new Headers(init?.headers);
    super(extractBody(body, headers));
    this.#headers = headers;
    this.#head = { status, statusText: `${init?.statusText ?? ''}`, type: 'default', url: '', redirected: false };
  }

  static json(value: unknown, init?: ResponseInit): Response {
    const text = JSON.stringify(value);
    if (text === undefined) throw new TypeError('Value is not JSON serializable.');
    const headers = new Headers(init?.headers);
    if (!headers.has('content-type')) headers.set('content-type', 'application/json');
    return new Response(text, { status: init?.status, statusText: init?.statusText, headers });
  }

  static redirect(url: unknown, status = 302): Response {
    if (![301, 302, 303, 307, 308].includes(status)) throw new RangeError(`${status} is not a redirect status.`);
    return new Response(null, { status, headers: { location: absoluteUrl(url) } });
  }

  static error(): Response {
    const response = new Response();
    response.#head = { ...response.#head, status: 0, type: 'error' };
    return response;
  }

  get status(): number {
    return this.#head.status;
  }
  get statusText(): string {
    return this.#head.statusText;
  }
  get ok(): boolean {
    return this.#head.status >= 200 && this.#head.status < 300;
  }
  get type(): string {
    return this.#head.type;
  }
  get url(): string {
    return this.#head.url;
  }
  get redirected(): boolean {
    return this.#head.redirected;
  }
  get headers(): Headers {
    return this.#headers;
  }

  clone(): Response {
    const copy = new Response(copyBody(this), { headers: this.#headers });
    copy.#head = this.#head;
    return copy;
  }
}
tagClass(Response, 'Response', ['status', 'statusText', 'headers', 'bodyUsed', 'ok', 'redirected', 'type', 'url']);
