import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { join, parse } from 'node:path';
import { HardwallError } from '@hardwall/protocol/errors';
import type { Connection } from '../connect/connect.js';
import { type Owner, OWNER_LABEL } from './owner.js';

export interface Orders extends Pick<Connection, 'endpoint' | 'apiVersion'> {
  label: string;
}

interface Watch {
  child: ChildProcess;
  ready: Promise<void>;
  exited: Promise<void>;
  orders?: string;
}

/** The owner's end of the reaper process (main.ts). */
export class Reaper {
  readonly #script: string;
  readonly #label: string;
  #watch: Watch | undefined;

  constructor(packageRoot: string, owner: Owner) {
    this.#script = join(packageRoot, 'dist/reaper.js');
    this.#label = `${OWNER_LABEL}=${owner.id}`;
  }

  /** Resolves when a reaper is watching this engine. One that has died is replaced. */
  async watch({ endpoint, apiVersion }: Connection): Promise<void> {
    const watch = (this.#watch ??= this.#spawn());
    // Over the pipe rather than as an argument: an endpoint may hold a TLS key.
    const orders = JSON.stringify({ endpoint, apiVersion, label: this.#label } satisfies Orders);
    if (watch.orders !== orders) watch.child.stdin?.write(`${(watch.orders = orders)}\n`);
    await watch.ready;
  }

  /** Sets it to work, as the owner's death would. */
  handOver(): void {
    this.#watch?.child.stdin?.end();
  }

  async stop(): Promise<void> {
    if (!this.#watch) return;
    const { child, exited } = this.#watch;
    child.ref();
    child.kill('SIGKILL');
    await exited;
  }

  #spawn(): Watch {
    // What Node and ssh need. NODE_OPTIONS, which may name a loader or a debugger's port, stays behind.
    const { PATH, HOME, SSH_AUTH_SOCK, LD_LIBRARY_PATH } = process.env;
    const child = spawn(process.execPath, [this.#script], {
      env: { PATH, HOME, SSH_AUTH_SOCK, LD_LIBRARY_PATH },
      cwd: parse(process.execPath).root,
      stdio: ['pipe', 'pipe', 'ignore'],
      detached: true,
      windowsHide: true,
    });
    child.stdin?.on('error', () => {});
    const exited = new Promise<void>((resolve) => child.on('error', () => resolve()).on('exit', () => resolve()));
    const ready = new Promise<void>((resolve, reject) => {
      child.stdout?.once('data', () => {
        child.stdout.destroy();
        (child.stdin as Socket).unref();
        if (!child.killed) child.unref();
        resolve();
      });
      void exited.then(() => {
        this.#watch = undefined;
        const why = `the process that cleans up containers (${this.#script}) did not start.`;
        reject(new HardwallError('RUNNER_UNAVAILABLE', `${why} Reinstall hardwall, and keep it out of any bundle.`));
      });
    });
    return { child, ready, exited };
  }
}
