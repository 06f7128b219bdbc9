// The HTTP proxy of one command or cell. It listens nowhere: its connections come through a tunnel, and are hostile.

import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createServer as createTlsServer } from 'node:tls';
import { splice, type TunnelStream } from '@hardwall/protocol/tunnel';
import { ToolDeniedError } from '../calls/dispatcher.js';
import type { GuestCall } from '../calls/relay.js';
import { hostOf } from '../fetch/destination.js';
import { HEAD_BYTES, MAX_HEADERS } from '../fetch/request.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { Authority } from './authority.js';
import { exchange, type ExchangeSettings } from './exchange.js';
import { tooManyConnections, tooMuchTraffic } from './failures.js';
import type { Dial } from './gateway.js';
import { reach, sendInside } from './inside.js';
import { parseAuthority, portOf, requestUrl, type Rules, type Target } from './rules.js';

export interface ProxySettings extends ExchangeSettings {
  rules: Rules;
  authority: Authority;
  limits: { bytes: number; connections: number };
}

const TLS_HANDSHAKE = 0x16;
const MAX_CERTIFICATES = 64;
const MAX_HOST_LENGTH = 253;
const MAX_REASON_LENGTH = 500;

/** The message is the status line's reason too, because some programs show only that. */
function ownAnswer(message: string): { reason: string; headers: Record<string, string>; body: string } {
  const body = `Hardwall: ${message}\n`;
  const reason = message.replace(/[^ -~]/g, '?').slice(0, MAX_REASON_LENGTH);
  return { reason, body, headers: { 'content-type': 'text/plain', 'content-length': `${Buffer.byteLength(body)}` } };
}

function fail(response: ServerResponse, status: number, message: string): void {
  if (response.headersSent) return void response.destroy();
  const { reason, headers, body } = ownAnswer(message);
  response.writeHead(status, reason, headers).end(body);
}

/** Answers where there is no request to answer, and ends the connection. */
function failConnection(socket: Duplex, status: number, message: string): Duplex {
  if (!socket.writable) return socket;
  const { reason, body } = ownAnswer(message);
  return socket.end(`HTTP/1.1 ${status} ${reason}\r\nconnection: close\r\n\r\n${body}`);
}

export class Proxy {
  readonly #settings: ProxySettings;
  readonly #lifecycle: Lifecycle;
  readonly #dial: Dial;
  readonly #server: Server;
  readonly #targets = new WeakMap<Duplex, Target>();
  readonly #used = new WeakSet<Duplex>();
  readonly #certificates = new Map<string, { key: string; cert: string }>();
  #turn: Promise<void> = Promise.resolve();
  #bytes = 0;
  #accepted = 0;
  #connections = 0;
  #requests = 0;

  constructor(settings: ProxySettings, lifecycle: Lifecycle, dial: Dial) {
    this.#settings = settings;
    this.#lifecycle = lifecycle;
    this.#dial = dial;
    // The command's deadline bounds a slow or idle connection. A missing Host is for the rules to refuse.
    const options = { maxHeaderSize: HEAD_BYTES, insecureHTTPParser: false, requireHostHeader: false };
    this.#server = createServer({ ...options, keepAliveTimeout: 0 });
    for (const event of ['request', 'checkExpectation'])
      this.#server.on(event, (request, response) => this.#request(request, response).catch(() => response.destroy()));
    this.#server.on('connect', (request, socket, head) => {
      this.#connect(request, socket, head).catch(() => socket.destroy());
    });
    // The server may have paused this connection, and throws if anything else resumes it.
    this.#server.on('clientError', ({ code }: NodeJS.ErrnoException, socket) => {
      if (socket.writable) socket.once('finish', () => socket.destroy());
      if (code === 'HPE_HEADER_OVERFLOW') failConnection(socket, 431, `headers may hold ${HEAD_BYTES} bytes.`);
      else failConnection(socket, 400, 'the proxy carries only HTTP/1.1, and this is not a valid request.');
    });
    // Node drops the headers past its count, framing ones too. So it keeps all, and the count is checked later.
    this.#server.maxHeadersCount = 0;
  }

  readonly accept = (connection: TunnelStream): void => {
    const { control, dispatcher } = this.#lifecycle;
    const { bytes, connections } = this.#settings.limits;
    // A connection that makes no request costs a handshake, so the total is bounded too.
    const most = dispatcher.maxCalls + connections;
    if (++this.#accepted > most) control.interrupt(tooManyConnections(most));
    if (control.cause) return void connection.destroy();
    connection.onTraffic = (length) => {
      if ((this.#bytes += length) > bytes) control.interrupt(tooMuchTraffic(bytes));
      if (control.cause) connection.destroy();
    };
    if (this.#connections >= connections) {
      failConnection(connection, 429, `${connections} connections are open (network.limits.connections).`).resume();
      return;
    }
    this.#connections++;
    connection.once('close', () => this.#connections--);
    this.#server.emit('connection', connection);
  };

  /** Every target is accepted, and its requests are judged. A program shows the body of a 403, but not of a CONNECT's. */
  async #connect(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    socket.on('error', () => {}).unshift(head);
    // An earlier request's response may still be using the connection.
    if (this.#used.has(socket) || this.#targets.has(socket)) return void socket.destroy();
    const url = parseAuthority('https:', request.url);
    if (!url || url.hostname.length > MAX_HOST_LENGTH)
      return void failConnection(socket, 400, 'CONNECT takes a host and a port.').resume();
    const inside = this.#settings.rules.isInside(url) && (await reach(this.#dial, portOf(url)));
    socket.write('HTTP/1.1 200 Connection established\r\n\r\n');
    if (inside) return splice(socket, inside);

    // Until an HTTP server has the connection, nothing else notices that the guest has gone.
    const hangUp = (): unknown => socket.destroy();
    const serve = (stream: Duplex, target: Target): void => {
      socket.off('end', hangUp);
      this.#targets.set(stream, target);
      this.#server.emit('connection', stream);
    };
    socket.once('end', hangUp).once('data', (first: Buffer) => {
      socket.pause().unshift(first);
      if (first[0] === TLS_HANDSHAKE) return void this.#secure(socket, url, serve).catch(hangUp);
      // Node's fetch opens a tunnel for plain HTTP too.
      serve(socket, { url: parseAuthority('http:', request.url)! });
      socket.resume();
    });
  }

  async #secure(socket: Duplex, url: URL, serve: (stream: Duplex, target: Target) => void): Promise<void> {
    // A handshake takes milliseconds, so each has a turn of the event loop to itself.
    await (this.#turn = this.#turn.then(() => nextTurn()));
    if (socket.destroyed) return;
    const host = hostOf(url);
    if (this.#certificates.size >= MAX_CERTIFICATES) this.#certificates.clear();
    const certificate = this.#certificates.get(host) ?? this.#settings.authority.issue(host);
    this.#certificates.set(host, certificate);
    createTlsServer(certificate, (secure) => {
      secure.disableRenegotiation();
      serve(secure, { url, serverName: secure.servername });
    })
      .on('tlsClientError', () => socket.destroy())
      .emit('connection', socket);
  }

  async #request(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { socket } = request;
    this.#used.add(socket);
    // Only requests that are pipelined can outnumber the connections.
    if (this.#requests >= this.#settings.limits.connections) return void socket.destroy();
    const hungUp = new AbortController();
    this.#requests++;
    response.once('close', () => {
      this.#requests--;
      if (!response.writableFinished) hungUp.abort();
    });

    const { rules } = this.#settings;
    const target = this.#targets.get(socket);
    let url: URL | undefined;
    let refusal: string | undefined;
    try {
      url = requestUrl(request, target);
      refusal = rules.refusal(request, url, target);
    } catch {
      refusal = 'the proxy takes only http: and https: URLs, with no credentials in them (network.allow).';
    }
    if (request.rawHeaders.length > 2 * MAX_HEADERS) refusal = `a request may have ${MAX_HEADERS} headers.`;
    const inside = url && !target && rules.isInside(url) && (await reach(this.#dial, portOf(url)));
    if (inside) return sendInside(inside, request, url!, response);

    const args = [{ method: request.method, url: url?.href ?? request.url }];
    const invoke: NonNullable<GuestCall['proxied']>['invoke'] = (_, { signal }) =>
      exchange(this.#settings, { request, response, url: url!, signal: AbortSignal.any([signal, hungUp.signal]) });
    const call = { service: 'fetch', name: 'fetch', readArgs: () => args, proxied: { refusal, invoke } } as const;
    await this.#lifecycle.dispatcher.dispatch(call).catch((error: Error) => {
      if (error instanceof ToolDeniedError) fail(response, 403, refusal!);
      else fail(response, 502, error.message);
    });
  }
}
