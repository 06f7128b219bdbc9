import { SCRATCH_ROOT } from '@hardwall/protocol/command';
import type { TunnelStream } from '@hardwall/protocol/tunnel';
import type { CommandContainer } from '../exec/container.js';
import { writeFiles } from '../exec/file-requests.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import { ContainerTunnel } from './container-tunnel.js';
import { proxyVariables } from './environment.js';
import type { Gateway } from './gateway.js';

/** The proxy's port in a container. A command has its own. An interpreter keeps one, and lends it to each cell. */
export class Outlet {
  readonly #container: CommandContainer;
  readonly #tunnel: ContainerTunnel;
  readonly #connections = new Set<TunnelStream>();
  #port: Promise<number> | undefined;

  constructor(container: CommandContainer) {
    this.#container = container;
    this.#tunnel = new ContainerTunnel(container);
  }

  /** Serves connections as calls of `lifecycle` until `disconnect`, and gives the variables that lead a program here. */
  async connect(gateway: Gateway, lifecycle: Lifecycle): Promise<Record<string, string>> {
    const { control } = lifecycle;
    const { access, serve } = await control.race(gateway);
    const path = `.hardwall-${access.id}.pem`;
    const file = { area: 'scratch', path, bytes: Buffer.from(access.certificate) } as const;
    // If a workspace's /tmp is full, the command that would clear it must still run.
    const written = writeFiles(this.#container, [file]).catch(() => {});
    const [port] = await control.race(() => Promise.all([(this.#port ??= this.#tunnel.listen()), written]));
    const accept = serve(lifecycle, (inner) => this.#track(this.#tunnel.dial(inner)));
    this.#tunnel.accept = (connection) => accept(this.#track(connection));
    return { ...proxyVariables(port, `${SCRATCH_ROOT}/${path}`, access.direct), ...access.placeholders };
  }

  disconnect(): void {
    this.#tunnel.accept = undefined;
    for (const connection of this.#connections) connection.destroy();
  }

  close(): void {
    this.#tunnel.close();
  }

  #track(connection: TunnelStream): TunnelStream {
    this.#connections.add(connection);
    return connection.once('close', () => this.#connections.delete(connection));
  }
}
