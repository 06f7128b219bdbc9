import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { join, parse } from 'node:path';
import { HardwallError } from '@hardwall/protocol/errors';
import type { Connection } from '../connect/connect.js';
import { type Owner, OWNER_LABEL } from './owner.js';

/** Tells the reaper process which engine to contact, and which label marks the containers to remove. */
export interface ReaperConfig extends Pick<Connection, 'endpoint' | 'apiVersion'> {
  label: string;
}

interface ReaperProcess {
  child: ChildProcess;
  ready: Promise<void>;
  exited: Promise<void>;
  config?: string;
}

/** Starts and controls the reaper process (main.ts), which removes this sandbox's containers if we die. */
export class Reaper {
  readonly #script: string;
  readonly #label: string;
  #process: ReaperProcess | undefined;

  constructor(packageRoot: string, owner: Owner) {
    this.#script = join(packageRoot, 'dist/reaper.js');
    this.#label = `${OWNER_LABEL}=${owner.id}`;
  }

  /** Resolves once a reaper is running and knows of this engine. If the last reaper died, a new one is started. */
  async watch({ endpoint, apiVersion }: Connection, node: string): Promise<void> {
    const reaper = (this.#process ??= this.#spawn(node));
    // This goes over the pipe and not on the command line, because an endpoint may contain a TLS key.
    const config = JSON.stringify({ endpoint, apiVersion, label: this.#label } satisfies ReaperConfig);
    if (reaper.config !== config) {
      reaper.config = config;
      reaper.child.stdin?.write(`${config}\n`);
    }
    await reaper.ready;
  }

  /** Makes the reaper remove the containers now, just as it would if this process died. */
  handOver(): void {
    this.#process?.child.stdin?.end();
  }

  async stop(): Promise<void> {
    if (!this.#process) return;
    const { child, exited } = this.#process;
    child.ref();
    child.kill('SIGKILL');
    await exited;
  }

  #spawn(node: string): ReaperProcess {
    // Pass only the variables that Node and ssh need. NODE_OPTIONS in particular may name a loader or a debugger port.
    const { PATH, HOME, SSH_AUTH_SOCK, LD_LIBRARY_PATH, ProgramData } = process.env;
    const child = spawn(node, [this.#script], {
      env: { PATH, HOME, SSH_AUTH_SOCK, LD_LIBRARY_PATH, ProgramData },
      cwd: parse(node).root,
      stdio: ['pipe', 'pipe', 'ignore'],
      detached: true,
      windowsHide: true,
    });
    child.stdin?.on('error', () => {});
    const exited = new Promise<void>((resolve) => child.on('error', () => resolve()).on('exit', () => resolve()));
    const ready = new Promise<void>((resolve, reject) => {
      child.stdout?.once('data', () => {
        child.stdout.destroy();
        // Bun's pipe lacks the method.
        (child.stdin as Socket).unref?.();
        if (!child.killed) child.unref();
        resolve();
      });
      void exited.then(() => {
        this.#process = undefined;
        const why = `the process that cleans up containers (${this.#script}) did not start.`;
        reject(new HardwallError('RUNNER_UNAVAILABLE', `${why} Reinstall hardwall, and keep it out of any bundle.`));
      });
    });
    return { child, ready, exited };
  }
}
