// Decides where a guest's request is going, and whether it may.

import type { IncomingMessage } from 'node:http';
import { hostOf, originRefusal } from '../fetch/destination.js';
import { checkedUrl, isSupportedMethod } from '../fetch/request.js';

export interface Rule {
  origin: string;
  methods?: string[] | undefined;
}

/** What a guest named when it opened a tunnel with CONNECT. */
export interface Target {
  url: URL;
  /** The name in its TLS handshake, if it gave one. */
  serverName?: string | false | null | undefined;
}

/** Many servers print their address as 0.0.0.0, and Linux takes that to mean loopback. */
const LOOPBACK = ['localhost', '127.0.0.1', '::1', '0.0.0.0'];

/** Parses a host and port, and gives nothing if the text has anything else. */
export function parseAuthority(protocol: string, text: string | undefined): URL | undefined {
  return (text && !/[\s/\\@?#]/.test(text) && URL.parse(`${protocol}//${text}`)) || undefined;
}

/** Gives the request's URL, or throws. A path is relative to the tunnel's target, and is never read as a host. */
export function requestUrl({ url = '' }: IncomingMessage, target: Target | undefined): URL {
  return checkedUrl(target && url.startsWith('/') ? target.url.origin + url : url);
}

export const hasBody = ({ headers }: IncomingMessage): boolean =>
  headers['transfer-encoding'] !== undefined || Number(headers['content-length']) > 0;

export class Rules {
  readonly origins: string[];
  /** The names of loopback that bypass the proxy. One that an allowed origin has cannot, since it may mean the caller's. */
  readonly direct: string[];
  readonly #rules: Rule[];

  constructor(rules: Rule[]) {
    this.#rules = rules;
    this.origins = [...new Set(rules.map(({ origin }) => origin))];
    // Programs let a name in NO_PROXY cover its subdomains, such as app.localhost.
    const hosts = this.origins.map((origin) => `.${hostOf(new URL(origin))}`);
    this.direct = LOOPBACK.filter((name) => !hosts.some((host) => host.endsWith(`.${name}`)));
  }

  /** Whether this is a port of the container's own loopback, which came to the proxy only because of `direct`. */
  isInside(url: URL): boolean {
    const host = hostOf(url);
    if (!LOOPBACK.includes(host) || this.direct.includes(host)) return false;
    const { hostname } = url;
    return !['http:', 'https:'].some((protocol) =>
      this.origins.includes(new URL(`${protocol}//${hostname}:${portOf(url)}`).origin),
    );
  }

  /** Says why a request is refused, if it is. */
  // Guard (proxy-rules): a command's request is sent only if its origin and method are allowed, and its names agree.
  refusal(request: IncomingMessage, url: URL, target: Target | undefined): string | undefined {
    const { method = '', headers, headersDistinct } = request;
    const { origin } = url;
    const refused = originRefusal(this.origins, url);
    if (refused) return `${refused} The caller can add it to network.allow.`;

    const [host, ...otherHosts] = headersDistinct.host ?? [];
    const agree =
      parseAuthority(url.protocol, host)?.origin === origin &&
      otherHosts.length === 0 &&
      (!target || target.url.origin === origin) &&
      (!target?.serverName || target.serverName.toLowerCase() === hostOf(url));
    if (!agree) return `network.allow has ${origin}, but the target, TLS name and Host of this request do not agree.`;

    const own = this.#rules.filter((rule) => rule.origin === origin);
    if (!isSupportedMethod(method) || !own.some(({ methods }) => methods?.includes(method) ?? true))
      return `${method} is not among the methods that network.allow gives ${origin}.`;
    if (hasBody(request) && (method === 'GET' || method === 'HEAD'))
      return `network.allow has ${origin}, but a ${method} request cannot have a body.`;
    // An offer of HTTP/2 is optional, and is ignored.
    if (headers.upgrade !== undefined && headers.upgrade !== 'h2c')
      return `network.allow has ${origin}, but only for HTTP, so the connection cannot be upgraded.`;
    return undefined;
  }
}

export const portOf = ({ port, protocol }: URL): number => Number(port || (protocol === 'https:' ? 443 : 80));
