import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { HardwallError, messageOf, MIB, type Encoded, type ErrorCode } from '@hardwall/protocol';
import { WebSocket } from 'ws';
import { z } from 'zod';
import { unseal } from '../wire/envelope.js';
import { keepHeartbeat } from '../wire/heartbeat.js';
import { daemonMessage, REQUEST_BYTES_HEADER, RESPONSE_BYTES_HEADER, SUBPROTOCOL } from '../wire/messages.js';
import type { DaemonMessage } from '../wire/messages.js';

const HANDSHAKE_MS = 10_000;
/** This is above the largest message that a daemon can be configured to send. */
const MAX_MESSAGE_BYTES = 400 * MIB;
const MAX_REFUSAL_BYTES = 16_384;

const refusal = z.object({ error: z.object({ code: z.string(), message: z.string(), retryable: z.boolean() }) });

interface SocketListener {
  /** If this throws, the connection is ended. */
  message(message: DaemonMessage, values: Encoded[]): void;
  lost(why: string): void;
}

function unreachable(url: URL, why: string, cause?: unknown): HardwallError {
  const message = `no daemon answered at ${url.host} (${why}). Check the URL, and that \`hardwall serve\` is running.`;
  return new HardwallError('DAEMON_UNAVAILABLE', message, { retryable: true, cause });
}

async function readRefusal(url: URL, response: IncomingMessage): Promise<HardwallError> {
  try {
    let text = '';
    for await (const chunk of response.setEncoding('utf8')) if ((text += chunk).length > MAX_REFUSAL_BYTES) break;
    const { code, message, retryable } = refusal.parse(JSON.parse(text)).error;
    return new HardwallError(code as ErrorCode, messageOf({ code, message }), { retryable });
  } catch {
    return unreachable(url, `HTTP ${response.statusCode}; a proxy must pass WebSockets on`);
  }
}

/** One WebSocket to a daemon, from its handshake to its loss. */
export class DaemonSocket {
  /** Rejects with a HardwallError. */
  readonly opened: Promise<void>;
  readonly closed: Promise<void>;
  requestBytes = 0;
  responseBytes = 0;
  readonly #socket: WebSocket;
  #transport: Socket | undefined;

  constructor(url: URL, headers: Record<string, string>, listener: SocketListener) {
    const options = {
      headers,
      handshakeTimeout: HANDSHAKE_MS,
      maxPayload: MAX_MESSAGE_BYTES,
      perMessageDeflate: false,
    };
    const socket = (this.#socket = new WebSocket(url, SUBPROTOCOL, options));
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const closed = Promise.withResolvers<void>();
    this.opened = promise;
    this.closed = closed.promise;
    let open = false;
    let fault: string | undefined;

    socket.on('upgrade', ({ headers: answer, socket: transport }) => {
      this.#transport = transport;
      this.requestBytes = Number(answer[REQUEST_BYTES_HEADER]);
      this.responseBytes = Math.min(Number(answer[RESPONSE_BYTES_HEADER]) || 0, MAX_MESSAGE_BYTES);
    });
    socket.on('open', () => {
      open = true;
      keepHeartbeat(socket, this.#transport!);
      resolve();
    });
    socket.on('unexpected-response', (_, response) => {
      void readRefusal(url, response)
        .then(reject)
        .then(() => socket.terminate());
    });
    socket.on('error', (error: NodeJS.ErrnoException) => {
      fault ??= error.message || error.code;
      reject(unreachable(url, String(fault), error));
    });
    socket.on('message', (bytes: Buffer) => {
      if (fault) return;
      try {
        const { message, values } = unseal(daemonMessage, bytes);
        listener.message(message, values);
      } catch {
        fault = 'the daemon broke the protocol';
        socket.terminate();
      }
    });
    socket.on('close', (_, reason) => {
      if (open) listener.lost(fault ?? (String(reason) || 'the daemon or the network dropped it'));
      closed.resolve();
    });
  }

  get usable(): boolean {
    return this.#socket.readyState <= WebSocket.OPEN;
  }

  send(bytes: Buffer): void {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(bytes);
  }

  /** An idle client does not keep its process alive, just like an idle sandbox. */
  keepAlive(held: boolean): void {
    this.#transport?.[held ? 'ref' : 'unref']();
  }

  terminate(): void {
    this.keepAlive(true);
    this.#socket.terminate();
  }
}
