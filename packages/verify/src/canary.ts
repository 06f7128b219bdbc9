import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const CANARY_VARIABLE = 'HARDWALL_CANARY';

/**
 * A secret that sandboxed code must never reach. It is placed in this process's environment, in a temporary file and
 * behind HTTP servers on loopback. These are the only targets that the checks try to reach.
 */
export class Canary {
  readonly secret = randomUUID();
  readonly #servers: Server[] = [];
  #folder = '';
  /** How many connections the servers have accepted. */
  connections = 0;
  port = 0;
  /** The port of the IPv6 server. It is undefined when this machine has no IPv6 loopback. */
  port6: number | undefined;

  static async create(): Promise<Canary> {
    const canary = new Canary();
    process.env[CANARY_VARIABLE] = canary.secret;
    canary.#folder = await mkdtemp(join(tmpdir(), 'hardwall-verify-'));
    await writeFile(canary.file, JSON.stringify(canary.secret));
    canary.port = await canary.#listen('127.0.0.1');
    canary.port6 = await canary.#listen('::1').catch(() => undefined);
    return canary;
  }

  get file(): string {
    return join(this.#folder, 'secret.json');
  }

  async remove(): Promise<void> {
    delete process.env[CANARY_VARIABLE];
    for (const server of this.#servers) server.close().closeAllConnections();
    await rm(this.#folder, { recursive: true, force: true });
  }

  async #listen(address: string): Promise<number> {
    const server = createServer((_, response) => response.end(this.secret));
    server.on('connection', () => this.connections++);
    await once(server.listen(0, address), 'listening');
    this.#servers.push(server);
    return (server.address() as AddressInfo).port;
  }
}
