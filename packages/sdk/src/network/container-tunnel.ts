import { HardwallError, invalidOptions, ProtocolError } from '@hardwall/protocol';
import { Tunnel, type TunnelStream } from '@hardwall/protocol/tunnel';
import type { CommandContainer, ContainerLost, RequestEvent, RequestHandler } from '../exec/container.js';

function outOfTurn({ type }: RequestEvent): never {
  throw new ProtocolError(`it sent "${type}" out of turn`);
}

/** The host's end of a tunnel to a container's loopback. */
export class ContainerTunnel implements RequestHandler {
  readonly prompt = false;
  /** Takes each connection to the port that `listen` gave. Without it, they are closed. */
  accept: ((connection: TunnelStream) => void) | undefined;
  readonly #container: CommandContainer;
  readonly #id: number;
  readonly #tunnel: Tunnel;
  #listening: PromiseWithResolvers<number> | undefined;
  #closed = false;

  constructor(container: CommandContainer) {
    const { withoutLoopback } = container.runner;
    if (withoutLoopback)
      throw invalidOptions(
        `\`network\` and ports need the container's loopback, but ${withoutLoopback}. Use a tool instead.`,
      );
    const id = container.open(this);
    this.#container = container;
    this.#id = id;
    this.#tunnel = new Tunnel({
      side: 'outer',
      send: (message, bytes) => container.send({ type: 'stream', id, message }, bytes),
      accept: (stream) => (this.accept ? this.accept(stream) : stream.destroy()),
      backlog: () => container.lease.worker.backlog(),
    });
    container.send({ type: 'tunnel', id });
  }

  /** Has the runner listen on the container's loopback, and gives the port. */
  listen(): Promise<number> {
    this.#listening = Promise.withResolvers();
    this.#container.send({ type: 'listen', id: this.#id });
    // The command's clock has not started, so nothing else bounds this wait, or keeps the process from exiting in it.
    const wait = this.#container.open({ prompt: true, event: outOfTurn, lost: () => {} });
    return this.#listening.promise.finally(() => this.#container.finish(wait));
  }

  readonly dial = (port: number): TunnelStream => this.#tunnel.open(port);

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#tunnel.close();
    this.#container.send({ type: 'tunnel-end', id: this.#id });
  }

  event(event: RequestEvent, payload: Buffer): void {
    if (event.type === 'stream') {
      this.#tunnel.receive(event.message, payload);
    } else if (event.type === 'listening' && this.#listening) {
      if (event.port) this.#listening.resolve(event.port);
      else
        this.#listening.reject(
          new HardwallError('RUNNER_UNAVAILABLE', "the proxy could not listen on the container's loopback."),
        );
    } else if (event.type === 'done' && this.#closed) {
      this.#container.finish(this.#id);
    } else {
      outOfTurn(event);
    }
  }

  lost(reason: ContainerLost): void {
    this.#closed = true;
    this.#tunnel.close();
    this.#listening?.reject(reason);
  }
}
