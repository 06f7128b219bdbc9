// Over HTTP the daemon is the SDK's caller, on behalf of an identity.

import { HardwallError, MIB } from '@hardwall/protocol';
import type { Context, Sandbox } from '@hardwall/sdk';
import { DurableRuns, publicSandbox, type Executor, type LocalWorkspace, type RunStore } from '@hardwall/sdk/remote';
import { capCell, capCommand, capRun, capWorkspace, type ResolvedPolicy } from '../daemon/policy.js';
import type { Identity } from '../daemon/service.js';
import { KeptAnswers } from './kept-answers.js';
import type { LiveRun } from './live-run.js';
import { ToolMaker, type Definitions } from './tools/definitions.js';
import type { SchemaThreads } from './tools/schema-threads.js';

/** A paused run's answer lists no more calls once their arguments are this large. The rest come with later answers. */
const PENDING_BYTES = 8 * MIB;

/** A run that has ended is kept only for as long as its request can be repeated, so that it does not fill the quota. */
function runStore({ store }: Identity, { answerKeepMs }: ResolvedPolicy): RunStore {
  const perform = <T>(...args: Parameters<typeof store.perform>): Promise<T> => store.perform(...args) as Promise<T>;
  return {
    createRun: ({ id }, { chunk, ...first }) => perform({ method: 'create', id, ...first } as never, chunk),
    holdRun: ({ id }, hold) => perform({ method: 'hold', id, ...hold }),
    updateRun({ id }, { chunk, ...update }) {
      const ended = ![undefined, 'running', 'paused'].includes(update.status);
      return perform({ method: 'update', id, ...update, ...(ended && { expiryMs: answerKeepMs }) }, chunk);
    },
    readRun: ({ id }) => store.read(id),
    listRuns: () => Promise.reject(new Error('No route lists runs.')),
    deleteRun: ({ id }) => perform({ method: 'delete', id }),
  };
}

/** An executor that applies the policy to each call, after the public methods have merged its options. */
function underPolicy(identity: Identity, policy: ResolvedPolicy): Executor {
  const { executor } = identity;
  const workspace = (open: LocalWorkspace): LocalWorkspace => ({
    ...open,
    exec: (request) => open.exec(capCommand(policy, request, open.limits).request),
    cell: (code, request) => open.cell(code, capCell(policy, request, open.limits).request),
  });
  const used: Omit<Executor, 'invoke' | 'warm' | 'stats' | 'close'> = {
    scope: executor.scope,
    store: runStore(identity, policy),
    snapshots: executor.snapshots,
    // Only the daemon writes the journals of these runs.
    trustsStore: true,
    run: (code, options) => executor.run(code, capRun(policy, options).options),
    exec: (request) => executor.exec(capCommand(policy, request).request),
    cell: (code, request) => executor.cell(code, capCell(policy, request).request),
    async openContext(options) {
      const context = await executor.openContext(capRun(policy, options).options);
      return { ...context, run: (code, own) => context.run(code, capRun(policy, own).options) };
    },
    async openWorkspace(options, purpose) {
      const { id } = await executor.openWorkspace(capWorkspace(policy, options, purpose), purpose);
      return workspace(executor.findWorkspace(id));
    },
    findWorkspace: (id) => workspace(executor.findWorkspace(id)),
  };
  return used as Executor;
}

/** All that the HTTP API holds for one identity. No route can reach another's. */
export class Caller {
  readonly sandbox: Sandbox;
  readonly runs: DurableRuns;
  readonly tools: ToolMaker;
  readonly answers: KeptAnswers;
  readonly liveRuns = new Map<string, LiveRun>();
  readonly contexts = new Map<string, { context: Pick<Context, 'run' | 'close'>; tools: Definitions }>();
  readonly #proceeding = new Set<string>();

  constructor(identity: Identity, policy: ResolvedPolicy, threads: SchemaThreads) {
    const executor = underPolicy(identity, policy);
    this.sandbox = publicSandbox(executor, {}, {});
    this.runs = new DurableRuns(executor, { expiryMs: policy.runExpiryMs }, PENDING_BYTES);
    this.tools = new ToolMaker(threads, policy);
    this.answers = new KeptAnswers(policy, identity.quota);
  }

  /** Each request for a durable run loads its journal, so only one at a time may. */
  async alone<T>(runId: string, work: () => Promise<T>): Promise<T> {
    if (this.#proceeding.has(runId))
      throw new HardwallError('RUN_BUSY', 'another request is running this run. Try again.', {
        retryable: true,
        runId,
      });
    this.#proceeding.add(runId);
    try {
      return await work();
    } finally {
      this.#proceeding.delete(runId);
    }
  }
}
