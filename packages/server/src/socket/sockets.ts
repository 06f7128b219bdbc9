import { STATUS_CODES, type IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { invalidOptions } from '@hardwall/sdk/remote';
import { WebSocketServer } from 'ws';
import type { Gate } from '../daemon/gate.js';
import type { Host } from '../daemon/host.js';
import { refusalOf } from '../http/status.js';
import { keepHeartbeat } from '../wire/heartbeat.js';
import { REQUEST_BYTES_HEADER, RESPONSE_BYTES_HEADER, SOCKET_PATH, SUBPROTOCOL } from '../wire/messages.js';
import { Connection } from './connection.js';

const GOING_AWAY = 1001;

/** Admits WebSockets, and closes them at the end. */
export class Sockets {
  readonly #host: Host;
  readonly #gate: Gate;
  readonly #server: WebSocketServer;

  constructor(host: Host, gate: Gate) {
    const { requestBytes, responseBytes } = host.policy;
    this.#host = host;
    this.#gate = gate;
    // No pongs, which would pile up for a peer that pings and never reads.
    const options = { noServer: true, maxPayload: requestBytes, autoPong: false, handleProtocols: () => SUBPROTOCOL };
    this.#server = new WebSocketServer(options).on('headers', (headers) =>
      headers.push(`${REQUEST_BYTES_HEADER}: ${requestBytes}`, `${RESPONSE_BYTES_HEADER}: ${responseBytes}`),
    );
  }

  async upgrade(request: IncomingMessage, transport: Duplex, head: Buffer): Promise<void> {
    const host = this.#host;
    const { remoteAddress } = request.socket;
    transport.on('error', () => {});
    let name: string | undefined;
    try {
      name = await this.#gate.identify(request);
      if (request.url !== SOCKET_PATH || request.headers['sec-websocket-protocol'] !== SUBPROTOCOL) {
        throw invalidOptions(`this daemon speaks ${SUBPROTOCOL} at ${SOCKET_PATH}. Check the URL, and the versions.`);
      }
      if (transport.destroyed) return;
      const identity = host.identity(name);
      transport.once('close', identity.quota.connect());
      this.#server.handleUpgrade(request, transport, head, (socket) => {
        keepHeartbeat(socket, transport as Socket);
        new Connection(host, identity, socket).listen(transport);
      });
    } catch (thrown) {
      const error = host.explain(thrown);
      host.refused(error, { identity: name, transport: 'websocket', remoteAddress });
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
