import { splice, Tunnel, WINDOW_BYTES } from '@hardwall/protocol/tunnel';
import type { TunnelMessage, TunnelOptions, TunnelStream } from '@hardwall/protocol/tunnel';
import type { Dial } from '@hardwall/sdk/remote';
import type { Quota } from '../daemon/quota.js';

/** Joins a container's streams to its client's. Each has a tunnel of its own, so both are held to the windows. */
export class StreamRelay {
  readonly #quota: Quota;
  readonly #send: TunnelOptions['send'];
  #tunnel: Tunnel | undefined;

  constructor(quota: Quota, send: TunnelOptions['send']) {
    this.#quota = quota;
    this.#send = send;
  }

  /** Gives the function that takes the container's connections. */
  open(dial: Dial): (connection: TunnelStream) => void {
    const accept: TunnelOptions['accept'] = (stream, port) =>
      port ? this.#join(stream, () => dial(port)) : stream.destroy();
    const tunnel = (this.#tunnel = new Tunnel({ side: 'inner', send: this.#send, accept }));
    return (connection) => this.#join(connection, () => tunnel.open());
  }

  receive(message: TunnelMessage, bytes: Uint8Array | undefined): void {
    this.#tunnel?.receive(message, bytes);
  }

  close(): void {
    this.#tunnel?.close();
  }

  /** A window in each direction counts against the identity's budget until both streams are gone. */
  #join(first: TunnelStream, open: () => TunnelStream): void {
    let release: () => void;
    try {
      release = this.#quota.reserveResult(2 * WINDOW_BYTES);
    } catch {
      return void first.destroy();
    }
    const second = open();
    const closed = [first, second].map((stream) => new Promise((resolve) => stream.once('close', resolve)));
    void Promise.all(closed).then(release);
    splice(first, second);
  }
}
