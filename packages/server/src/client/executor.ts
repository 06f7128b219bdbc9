import type { ExecDefaults, ExecRequest, ExecResult, Handles, RunOptions, RunResult } from '@hardwall/sdk';
import type { CellResult, SandboxStats, WorkspaceOptions } from '@hardwall/sdk';
import {
  pick,
  remoteWork,
  type Executor,
  type OpenContext,
  type OpenWorkspace,
  type RemoteWork,
} from '@hardwall/sdk/remote';
import type { CellRequest, Networked, RunStore, WorkspacePurpose } from '@hardwall/sdk/remote';
import {
  namesOf,
  RUN_KEYS,
  WARM_KEYS,
  WORKSPACE_KEYS,
  type Op,
  type WorkspaceDescription,
} from '../wire/operations.js';
import type { Channel } from './channel.js';
import { refuseSeccomp, remoteCell, remoteCommand, remoteWorkspace } from './commands.js';
import { performOnDaemon, type CallHooks } from './perform.js';
import { remoteStore } from './store.js';

const noop = (): void => {};
const NO_WORKERS = { idle: 0, busy: 0, starting: 0, stopping: 0, parked: 0, queued: 0 };

/** What the daemon is told of a run's options. Functions stay here, so it gets only the tools' names. */
function describe({ options, table }: RemoteWork): Omit<Op<'context'>, 'op'> {
  return { options: pick(options, RUN_KEYS), tools: namesOf(table.manifest), fetch: Boolean(options.fetch) };
}

/** Sends a sandbox's work to a daemon. */
export class RemoteExecutor implements Executor {
  readonly scope: Executor['scope'];
  readonly store: RunStore;
  readonly snapshots: Executor['snapshots'] = {
    get: (id) => this.#channel.ask({ op: 'get-snapshot', id }),
    list: () => this.#channel.ask({ op: 'list-snapshots' }),
    delete: (id) => this.#channel.ask({ op: 'delete-snapshot', id }),
  };
  readonly trustsStore = false;
  readonly #channel: Channel;
  readonly #defaults: RunOptions;
  readonly #commandDefaults: ExecDefaults;
  /** The run that began each execution, whose tools `invoke` uses. */
  readonly #executions = new Map<string, RemoteWork>();
  /** The tools and network of each workspace that was opened here. Another client that finds one has neither. */
  readonly #workspaces = new Map<string, Networked<ExecDefaults>>();

  constructor(channel: Channel, defaults: RunOptions, commandDefaults: ExecDefaults) {
    this.scope = channel.scope;
    this.store = remoteStore(channel);
    this.#channel = channel;
    this.#defaults = defaults;
    this.#commandDefaults = commandDefaults;
    channel.onGone = (id) => {
      for (const kept of channel.lifetime.keep ? [this.#executions] : [this.#executions, this.#workspaces]) {
        if (id === undefined) kept.clear();
        else kept.delete(id);
      }
    };
  }

  async run(code: string, options: RunOptions): Promise<RunResult> {
    const work = remoteWork.run(code, options);
    const operation = {
      op: 'run',
      code,
      ...describe(work),
      ...(work.recording && { replay: work.recording.replay }),
    } as const;
    if (!options.retainHandles) return performOnDaemon(this.#channel, operation, work);

    const revive: CallHooks['revive'] = ({ executionId }, handle) => {
      this.#executions.set(executionId!, work);
      return (...args: unknown[]) => this.#call(work, executionId!, handle, args);
    };
    const result = await performOnDaemon<RunResult & Handles>(this.#channel, operation, work, { revive });
    const release = (): Promise<void> => this.#channel.end(result.executionId);
    if (result.status !== 'ok') await release();
    return Object.assign(result, { release });
  }

  invoke(id: string, path: string | readonly (string | number)[], args: unknown[]): Promise<RunResult> {
    // An execution that another connection began gets this client's default tools.
    return this.#call(this.#executions.get(id) ?? remoteWork.run('', this.#defaults), id, path as string, args);
  }

  exec(request: ExecRequest): Promise<ExecResult> {
    return remoteCommand(this.#channel, request);
  }

  cell(code: string, request: CellRequest): Promise<CellResult> {
    return remoteCell(this.#channel, code, request);
  }

  async openContext(options: RunOptions): Promise<OpenContext> {
    const work = remoteWork.run('', options);
    const sent = { data: work.values, packages: work.packages, signal: options.signal };
    const id = await this.#channel.ask<string>({ op: 'context', ...describe(work), ...this.#channel.lifetime }, sent);
    let earlier: Promise<unknown> = Promise.resolve();
    const run: OpenContext['run'] = (code, own) => {
      const turn = remoteWork.run(code, own);
      // Each run waits for the packages of those before it, so that they reach the daemon in order.
      const packages = earlier.then(() => turn.packages);
      earlier = packages.then(noop, noop);
      return performOnDaemon(this.#channel, { op: 'run', context: id, code, ...describe(turn) }, { ...turn, packages });
    };
    return { id, run, close: () => this.#channel.end(id) };
  }

  async openWorkspace(options: Networked<WorkspaceOptions>, purpose?: WorkspacePurpose): Promise<OpenWorkspace> {
    refuseSeccomp(options);
    const { files: _, signal, ...defaults } = options;
    const extras = {
      ...(purpose && { purpose }),
      ...(options.gateway && { network: true }),
      ...this.#channel.lifetime,
    };
    const operation = { op: 'workspace', options: pick(options, WORKSPACE_KEYS), ...extras } as const;
    return this.#adopt(await this.#channel.ask(operation, { signal }), defaults);
  }

  async findWorkspace(id: string): Promise<OpenWorkspace> {
    const defaults = this.#workspaces.get(id) ?? this.#commandDefaults;
    const found = await this.#channel.ask<WorkspaceDescription>({ op: 'find', workspace: id });
    return remoteWorkspace(this.#channel, found, defaults, (fork) => this.#adopt(fork, defaults));
  }

  warm(target: Parameters<Executor['warm']>[0]): Promise<void> {
    target ??= this.#defaults.trust === 'untrusted' ? 'container' : undefined;
    if (typeof target === 'object') refuseSeccomp(target);
    return this.#channel.ask({ op: 'warm', target: typeof target === 'object' ? pick(target, WARM_KEYS) : target });
  }

  async stats(): Promise<SandboxStats> {
    if (!this.#channel.scope.closed) return this.#channel.ask({ op: 'stats' });
    return { isolates: { ...NO_WORKERS }, containers: { ...NO_WORKERS }, queued: 0, sessions: 0, workspaces: 0 };
  }

  close(): Promise<void> {
    return this.#channel.close();
  }

  #adopt(description: WorkspaceDescription, defaults: Networked<ExecDefaults>): OpenWorkspace {
    this.#workspaces.set(description.id, defaults);
    const workspace = remoteWorkspace(this.#channel, description, defaults, (fork) => this.#adopt(fork, defaults));
    // The daemon does not say when a kept session ends.
    return { ...workspace, close: () => workspace.close().finally(() => this.#workspaces.delete(description.id)) };
  }

  async #call(run: RemoteWork, execution: string, target: Op<'invoke'>['target'], args: unknown[]): Promise<RunResult> {
    return performOnDaemon(this.#channel, { op: 'invoke', execution, target }, remoteWork.invoke(run, args), {
      revive:
        (_, handle) =>
        (...own: unknown[]) =>
          this.#call(run, execution, handle, own),
    });
  }
}
