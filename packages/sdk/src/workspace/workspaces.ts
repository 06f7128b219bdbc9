import { randomUUID } from 'node:crypto';
import { DEFAULT_LIMITS, HardwallError, MIB } from '@hardwall/protocol';
import type { Core } from '../core.js';
import type { Commands } from '../exec/commands.js';
import { writeFiles } from '../exec/file-requests.js';
import { inputFiles, resolveLimits, totalBytes, withDefaults } from '../exec/job.js';
import { workspaceOptions } from '../exec/schemas.js';
import { invalidOptions, parseOptions } from '../options/parse.js';
import { WorkspaceLife } from './life.js';
import type { Workspace, WorkspaceOptions } from './types.js';
import { makeWorkspace } from './workspace.js';

const DEFAULT_WORKSPACES = 16;
/** Enough for an ordinary repository's tests. */
export const WORKSPACE_LIMITS = {
  timeoutMs: 300_000,
  cpus: 2,
  memoryMb: 2048,
  pids: 512,
  diskMb: 1024,
  transferBytes: 256 * MIB,
};

/** The workspaces of one sandbox, under one cap. Each is parked outside the pool. */
export class Workspaces {
  readonly #core: Core;
  readonly #commands: Commands;
  readonly #open = new Map<string, Workspace>();
  #opening = 0;

  constructor(core: Core, commands: Commands) {
    this.#core = core;
    this.#commands = commands;
  }

  get size(): number {
    return this.#open.size;
  }

  async open(given?: WorkspaceOptions & { id?: string }): Promise<Workspace> {
    this.#core.requireOpen();
    const { id, ...options } = parseOptions(workspaceOptions, given);
    if (id !== undefined) return this.#find(id, options);

    const limit = this.#core.options.pool?.workspaces ?? DEFAULT_WORKSPACES;
    if (this.size + this.#opening >= limit) {
      const message = `${limit} workspaces are already open. Close one, or raise pool.workspaces.`;
      throw new HardwallError('SESSION_LIMIT', message, { retryable: true });
    }
    this.#opening++;
    return this.#create(options).finally(() => this.#opening--);
  }

  #find(id: string, others: object): Workspace {
    if (Object.keys(others).length > 0)
      throw invalidOptions('id finds an open workspace, so it takes no other option.');
    const workspace = this.#open.get(id);
    if (workspace) return workspace;
    throw new HardwallError(
      'SESSION_CLOSED',
      'this sandbox has no open workspace with that id. It may have closed after limits.idleMs: open a new one.',
    );
  }

  async #create({ files: given, signal, ...options }: WorkspaceOptions): Promise<Workspace> {
    const core = this.#core;
    const files = inputFiles(given);
    const defaults = withDefaults(this.#commands.defaults, options);
    const { idleMs = DEFAULT_LIMITS.idleMs, ...chosen } = defaults.limits!;
    const limits = (defaults.limits = { ...WORKSPACE_LIMITS, ...chosen } as typeof WORKSPACE_LIMITS);
    // A compiler shares the workspace's memory and processes.
    defaults.compileLimits = { ...defaults.compileLimits, memoryMb: limits.memoryMb, pids: limits.pids };
    const bytes = totalBytes(files);
    if (bytes > limits.transferBytes)
      throw invalidOptions(`files hold more than ${limits.transferBytes} bytes. Raise limits.transferBytes.`);
    const spec = this.#commands.spec(defaults, resolveLimits(defaults).run);

    signal?.throwIfAborted();
    if (chosen.cpus === undefined) {
      const engine = await (await core.tiers.engine()).prepare();
      spec.cpus = limits.cpus = Math.min(limits.cpus, engine.cpus);
    }
    const container = await this.#commands.acquire(spec, { bytes, signal });

    const id = randomUUID();
    const life = new WorkspaceLife(container, idleMs, () => {
      this.#open.delete(id);
      core.untrack(life);
    });
    try {
      core.track(life);
      await life.use(() => writeFiles(container, files));
      life.requireOpen();
    } catch (error) {
      await life.close();
      throw error;
    }
    const workspace = makeWorkspace(core, id, life, defaults);
    this.#open.set(id, workspace);
    return workspace;
  }
}
