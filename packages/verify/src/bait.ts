import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const CANARY_VARIABLE = 'HARDWALL_CANARY';

/** All that a check aims at: one secret, in this process's environment, in a file, and behind loopback listeners. */
export class Bait {
  readonly secret = randomUUID();
  readonly #servers: Server[] = [];
  #folder = '';
  /** Connections that the listeners have had. */
  visits = 0;
  port = 0;
  /** Undefined when this machine has no IPv6 loopback. */
  port6: number | undefined;

  static async lay(): Promise<Bait> {
    const bait = new Bait();
    process.env[CANARY_VARIABLE] = bait.secret;
    bait.#folder = await mkdtemp(join(tmpdir(), 'hardwall-verify-'));
    await writeFile(bait.file, JSON.stringify(bait.secret));
    bait.port = await bait.#listen('127.0.0.1');
    bait.port6 = await bait.#listen('::1').catch(() => undefined);
    return bait;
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
    server.on('connection', () => this.visits++);
    await once(server.listen(0, address), 'listening');
    this.#servers.push(server);
    return (server.address() as AddressInfo).port;
  }
}
