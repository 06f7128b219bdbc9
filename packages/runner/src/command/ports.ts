// Joins the container's own loopback to the host. The runner only carries bytes, and reads none of them.

import { type AddressInfo, connect, createServer, type LookupFunction, type Server, type Socket } from 'node:net';
import { MAX_STREAMS, splice, Tunnel, type TunnelMessage, type TunnelStream } from '@hardwall/protocol/tunnel';
import { collectGarbageAfter, send } from './channel.js';

const SOCKET = { allowHalfOpen: true, noDelay: true };
/** A server that binds `localhost` may have either address. */
const LOOPBACK = [
  { address: '127.0.0.1', family: 4 },
  { address: '::1', family: 6 },
];
const lookup: LookupFunction = (_name, _options, done) => process.nextTick(done, null, LOOPBACK);

/** The runner's end of one tunnel. */
export class Ports {
  readonly #id: number;
  readonly #tunnel: Tunnel;
  readonly #sockets = new Set<Socket>();
  #server: Server | undefined;

  constructor(id: number) {
    this.#id = id;
    this.#tunnel = new Tunnel({
      side: 'inner',
      accept: (stream, port) => this.#connect(stream, port!),
      send(message, bytes) {
        send({ type: 'stream', id, message }, bytes);
        collectGarbageAfter(bytes?.length ?? 0);
      },
    });
  }

  /** Listens on a free port, and carries each connection to the host. */
  listen(): void {
    const id = this.#id;
    const server = createServer(SOCKET, (socket) => splice(this.#track(socket), this.#tunnel.open()));
    this.#server = Object.assign(server, { maxConnections: MAX_STREAMS });
    // An error in accepting one connection leaves the listener working.
    server.on('error', () => server.listening || send({ type: 'listening', id }));
    server.listen(0, '127.0.0.1', () => send({ type: 'listening', id, port: (server.address() as AddressInfo).port }));
  }

  receive(message: TunnelMessage, bytes: Uint8Array): void {
    this.#tunnel.receive(message, bytes);
  }

  close(): void {
    this.#tunnel.close();
    this.#server?.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  /** The stream's first byte tells the host that something listens on the port. */
  #connect(stream: TunnelStream, port: number): void {
    const socket = connect({ ...SOCKET, host: 'localhost', port, lookup, autoSelectFamily: true });
    splice(this.#track(socket.once('connect', () => stream.write('+'))), stream);
  }

  #track(socket: Socket): Socket {
    this.#sockets.add(socket);
    return socket.once('close', () => this.#sockets.delete(socket));
  }
}
