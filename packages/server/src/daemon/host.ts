import { setTimeout as delay } from 'node:timers/promises';
import { HardwallError } from '@hardwall/protocol';
import type { Limits, Sandbox, SandboxOptions, SandboxStats } from '@hardwall/sdk';
import { assemble, Core, DEFAULT_APPROVALS, resolveLimits, Share, traced, WaitingRoom } from '@hardwall/sdk/remote';
import type { Executions, Tiers, TraceParent } from '@hardwall/sdk/remote';
import { Metrics, type Ending } from '../admin/metrics.js';
import { Holdings } from './holdings.js';
import type { Log } from './log.js';
import { capRun, type Settings } from './policy.js';
import { Quota } from './quota.js';

const FORGET_MS = 60_000;

export interface Identity {
  name: string;
  sandbox: Sandbox;
  executions: Executions;
  share: Share;
  quota: Quota;
  holdings: Holdings;
}

export interface Visit {
  op: string;
  transport: 'http' | 'websocket';
  parent: TraceParent | undefined;
}

export function shuttingDown({ logs, calls }: Partial<HardwallError> = {}): HardwallError {
  const message = 'the daemon is shutting down. Try again, to reach it after its restart or to reach another.';
  return new HardwallError('DAEMON_UNAVAILABLE', message, { retryable: true, logs, calls });
}

/** What both transports share: the pools, a sandbox for each identity on them, and the record of each request. */
export class Host {
  readonly policy: Settings;
  /** Of a run that names none, and so of a worker that is started ahead of one. */
  readonly limits: Limits;
  readonly tiers: Tiers;
  readonly log: Log;
  readonly metrics = new Metrics();
  draining = false;
  readonly #options: SandboxOptions;
  readonly #approvals: WaitingRoom;
  readonly #identities = new Map<string, Identity>();
  readonly #working = new Set<Promise<unknown>>();
  readonly #forgetting = setInterval(() => this.#forget(), FORGET_MS).unref();
  readonly #onClose = new Set<(error: HardwallError) => void>();
  #opening = 0;

  constructor(tiers: Tiers, options: SandboxOptions, policy: Settings, log: Log) {
    this.tiers = tiers;
    this.policy = policy;
    this.log = log;
    this.limits = resolveLimits(capRun(policy, {}).options.limits);
    const { memoryMb, payloadBytes, sourceBytes } = this.limits;
    this.#options = { ...options, trust: policy.trust, limits: { memoryMb, payloadBytes, sourceBytes } };
    this.#approvals = new WaitingRoom(options.pool?.approvals ?? DEFAULT_APPROVALS);
  }

  /** The caller takes some of its quota at once, or it may be forgotten. */
  identity(name: string): Identity {
    this.requireAdmitting();
    if (!this.#identities.has(name)) {
      const share = new Share(name, this.tiers, this.#approvals);
      const parts = assemble(new Core(this.#options, share));
      this.#identities.set(name, { name, share, ...parts, quota: new Quota(this.policy), holdings: new Holdings() });
    }
    return this.#identities.get(name)!;
  }

  requireAdmitting(): void {
    if (this.draining) throw shuttingDown();
  }

  /** Does one request, and records it. If it was cut short, this settles only once its worker is gone. */
  serve<T>(identity: Identity, visit: Visit, work: () => Promise<T>, describe: (value: T) => Ending): Promise<T> {
    const { op, transport, parent } = visit;
    const since = performance.now();
    const attributes = { 'hardwall.identity': identity.name, 'hardwall.operation': op };
    const record = async ({ status, tier, error }: Ending): Promise<void> => {
      if (status !== 'ok' && (status !== 'error' || error?.limit)) await identity.share.killedAreGone();
      const ms = performance.now() - since;
      this.metrics.count(op, { status, tier }, ms);
      this.log('info', 'request', { identity: identity.name, transport, op, tier, status, ms: Math.round(ms) });
    };
    const served = traced('hardwall.request', { parent, attributes, describe }, async () => {
      try {
        const value = await work();
        await record(describe(value));
        return value;
      } catch (thrown) {
        const error = this.explain(thrown);
        await record({ status: error.code });
        throw error;
      }
    });
    const forget = (): unknown => this.#working.delete(working);
    const working = served.then(forget, forget);
    this.#working.add(working);
    return served;
  }

  /** For a wait on a client, which must not hold up the daemon's end. */
  untilClosed<T>(waiting: Promise<T>): Promise<T> {
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    this.#onClose.add(reject);
    waiting.then(resolve, reject);
    return promise.finally(() => this.#onClose.delete(reject));
  }

  /** What a client is told of an error. */
  explain(thrown: unknown): HardwallError {
    if (thrown instanceof HardwallError) {
      if (thrown.code !== 'SANDBOX_CLOSED') return thrown;
      const { logs, calls } = thrown;
      return shuttingDown({ logs, calls });
    }
    // The frames alone, since a message may quote a value.
    const at = thrown instanceof Error ? thrown.stack?.split('\n').filter((line) => /^ {4}at /.test(line)) : undefined;
    this.log('error', 'fault', { at });
    return new HardwallError('DAEMON_UNAVAILABLE', 'the daemon failed on this request. Its log says where.');
  }

  refused(error: HardwallError, fields: Record<string, unknown>): void {
    this.metrics.refuse(error.code);
    this.log('warn', 'refused', { ...fields, code: error.code });
  }

  /** Opens a context, handles or a workspace, under the cap that all identities share. */
  async openSession<T>(open: () => Promise<T>): Promise<T> {
    const held = [...this.#identities.values()].reduce((sum, { holdings }) => sum + holdings.size, 0);
    if (held + this.#opening >= this.policy.sessions) {
      const message = `this daemon holds ${this.policy.sessions} contexts, sets of handles and workspaces (policy.sessions). Close one, or try again later.`;
      throw new HardwallError('SESSION_LIMIT', message, { retryable: true });
    }
    this.#opening++;
    return open().finally(() => this.#opening--);
  }

  async stats(): Promise<SandboxStats> {
    const each = await Promise.all([...this.#identities.values()].map(({ sandbox }) => sandbox.stats()));
    const total = (key: 'sessions' | 'workspaces'): number => each.reduce((sum, stats) => sum + stats[key], 0);
    const isolates = this.tiers.pools.isolate.stats();
    const containers = this.tiers.pools.container.stats();
    const queued = isolates.queued + containers.queued;
    return { isolates, containers, queued, sessions: total('sessions'), workspaces: total('workspaces') };
  }

  /** Admits nothing more, and resolves when no request is in progress or the time is up. */
  async drain(drainMs: number): Promise<void> {
    this.draining = true;
    await Promise.race([Promise.all(this.#working), delay(drainMs, undefined, { ref: false })]);
  }

  async close(): Promise<void> {
    clearInterval(this.#forgetting);
    for (const reject of this.#onClose) reject(shuttingDown());
    await Promise.all([this.tiers.close(), ...[...this.#identities.values()].map(({ sandbox }) => sandbox.close())]);
    await Promise.all(this.#working);
  }

  #forget(): void {
    for (const [name, { quota }] of this.#identities) if (quota.unused) this.#identities.delete(name);
  }
}
