import { STATUS_CODES, type IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { invalidOptions } from '@hardwall/protocol';
import { WebSocketServer } from 'ws';
import type { Authenticator } from '../daemon/authenticator.js';
import type { Service } from '../daemon/service.js';
import { refusalOf } from '../http/status.js';
import { keepHeartbeat } from '../wire/heartbeat.js';
import { REQUEST_BYTES_HEADER, RESPONSE_BYTES_HEADER, SOCKET_PATH, SUBPROTOCOL } from '../wire/messages.js';
import { Connection } from './connection.js';

const GOING_AWAY = 1001;

/** Admits WebSockets, and closes them at the end. */
export class Sockets {
  readonly #service: Service;
  readonly #authenticator: Authenticator;
  readonly #server: WebSocketServer;

  constructor(service: Service, authenticator: Authenticator) {
    const { requestBytes, responseBytes } = service.policy;
    this.#service = service;
    this.#authenticator = authenticator;
    // We send no pongs, since they would pile up for a peer that pings and never reads.
    const options = { noServer: true, maxPayload: requestBytes, autoPong: false, handleProtocols: () => SUBPROTOCOL };
    this.#server = new WebSocketServer(options).on('headers', (headers) =>
      headers.push(`${REQUEST_BYTES_HEADER}: ${requestBytes}`, `${RESPONSE_BYTES_HEADER}: ${responseBytes}`),
    );
  }

  async upgrade(request: IncomingMessage, transport: Duplex, head: Buffer): Promise<void> {
    const service = this.#service;
    const { remoteAddress } = request.socket;
    transport.on('error', () => {});
    let name: string | undefined;
    try {
      name = await this.#authenticator.identify(request);
      if (request.url !== SOCKET_PATH || request.headers['sec-websocket-protocol'] !== SUBPROTOCOL) {
        throw invalidOptions(`this daemon speaks ${SUBPROTOCOL} at ${SOCKET_PATH}. Check the URL, and the versions.`);
      }
      if (transport.destroyed) return;
      const identity = service.identity(name);
      transport.once('close', identity.quota.connect());
      this.#server.handleUpgrade(request, transport, head, (socket) => {
        keepHeartbeat(socket, transport as Socket);
        new Connection(service, identity, socket).listen(transport);
      });
    } catch (thrown) {
      const error = service.explain(thrown);
      service.refused(error, { identity: name, transport: 'websocket', remoteAddress });
      const { status, headers, body } = refusalOf(error);
      const fields = Object.entries({ ...headers, connection: 'close', 'content-length': Buffer.byteLength(body) });
      const lines = [`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, ...fields.map((field) => field.join(': '))];
      transport.end(`${lines.join('\r\n')}\r\n\r\n${body}`, () => transport.destroy());
    }
  }

  close(): void {
    for (const socket of this.#server.clients) socket.close(GOING_AWAY, 'the daemon shut down');
  }

  terminate(): void {
    for (const socket of this.#server.clients) socket.terminate();
  }
}
