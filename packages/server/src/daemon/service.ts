import { setTimeout as delay } from 'node:timers/promises';
import { HardwallError } from '@hardwall/protocol';
import type { Limits, Sandbox, SandboxOptions, SandboxStats } from '@hardwall/sdk';
import {
  publicSandbox,
  traced,
  type IdentityExecutor,
  type OpenStore,
  type SandboxGroup,
  type TraceParent,
} from '@hardwall/sdk/remote';
import { Metrics, type RequestOutcome } from '../admin/metrics.js';
import { Converter } from '../converter/converter.js';
import { identitySnapshots } from '../operations/snapshots.js';
import { IdentityStore } from '../operations/store.js';
import type { Log } from './log.js';
import { capRun, type ResolvedPolicy } from './policy.js';
import { Quota } from './quota.js';
import { Reading } from './reading.js';
import { Serial } from './serial.js';

const FORGET_UNUSED_MS = 60_000;

export interface Identity {
  name: string;
  /** WebSocket requests go straight to the executor, because the schemas of their operations have validated them. */
  executor: IdentityExecutor;
  sandbox: Sandbox;
  store: IdentityStore;
  quota: Quota;
  reading: Reading;
  /** Its large HTTP answers are written one at a time, so that it delays others by one at most. */
  writing: Serial;
}

interface RequestInfo {
  op: string;
  transport: 'http' | 'websocket';
  parent: TraceParent | undefined;
}

function shuttingDown({ logs, calls }: Partial<HardwallError> = {}): HardwallError {
  const message = 'the daemon is shutting down. Try again, to reach it after its restart or to reach another.';
  return new HardwallError('DAEMON_UNAVAILABLE', message, { retryable: true, logs, calls });
}

/** What HTTP and WebSocket requests share: the identities, the policy, the log and metrics, and the shutdown. */
export class Service {
  readonly policy: ResolvedPolicy;
  /** The limits of a run that names none, and so of a worker that is started ahead of a run. */
  readonly defaultLimits: Limits;
  readonly group: SandboxGroup;
  readonly log: Log;
  readonly metrics = new Metrics();
  readonly converter = new Converter();
  draining = false;
  readonly #options: SandboxOptions;
  readonly #store: OpenStore;
  readonly #identities = new Map<string, Identity>();
  readonly #working = new Set<Promise<unknown>>();
  readonly #forgetting = setInterval(() => this.#forgetUnused(), FORGET_UNUSED_MS).unref();
  readonly #onClose = new Set<(error: HardwallError) => void>();

  constructor(group: SandboxGroup, store: OpenStore, options: SandboxOptions, policy: ResolvedPolicy, log: Log) {
    this.group = group;
    this.#store = store;
    this.policy = policy;
    this.log = log;
    this.defaultLimits = capRun(policy, {}).limits;
    const { memoryMb, payloadBytes, sourceBytes } = this.defaultLimits;
    this.#options = { ...options, trust: policy.trust, limits: { memoryMb, payloadBytes, sourceBytes } };
  }

  /** The caller must take some of the identity's quota at once, because an unused identity is forgotten. */
  identity(name: string): Identity {
    this.requireAdmitting();
    if (!this.#identities.has(name)) {
      const snapshots = identitySnapshots(name, this.#store.snapshots, this.policy, this.log);
      const executor = this.group.executorFor(name, this.#options, snapshots);
      const sandbox = publicSandbox(executor, this.#options, {});
      const store = new IdentityStore(name, this.#store, this.policy, this.log);
      this.#identities.set(name, {
        name,
        executor,
        sandbox,
        store,
        quota: new Quota(this.policy),
        reading: new Reading(),
        writing: new Serial(),
      });
    }
    return this.#identities.get(name)!;
  }

  requireAdmitting(): void {
    if (this.draining) throw shuttingDown();
  }

  /** Performs one request, and logs and counts it. If it was cut short, this settles only once its worker is gone. */
  serve<T>(
    identity: Identity,
    info: RequestInfo,
    work: () => Promise<T>,
    describe: (value: T) => RequestOutcome,
  ): Promise<T> {
    const { op, transport, parent } = info;
    const since = performance.now();
    const attributes = { 'hardwall.identity': identity.name, 'hardwall.operation': op };
    const record = async ({ status, tier, error }: RequestOutcome): Promise<void> => {
      if (status !== 'ok' && (status !== 'error' || error?.limit)) await identity.executor.waitForKilledWorkers();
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

  /** Ends a wait for a client when the daemon closes, so that a slow client cannot delay the shutdown. */
  untilClosed<T>(waiting: Promise<T>): Promise<T> {
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    this.#onClose.add(reject);
    waiting.then(resolve, reject);
    return promise.finally(() => this.#onClose.delete(reject));
  }

  /** Gives the error to send to a client. An unexpected one is logged and replaced. */
  explain(thrown: unknown): HardwallError {
    if (thrown instanceof HardwallError) {
      return thrown.code === 'SANDBOX_CLOSED' ? shuttingDown(thrown) : thrown;
    }
    // Only the stack's frames are logged, since a message may quote a value.
    const at = thrown instanceof Error ? thrown.stack?.split('\n').filter((line) => /^ {4}at /.test(line)) : undefined;
    this.log('error', 'fault', { at });
    return new HardwallError('DAEMON_UNAVAILABLE', 'the daemon failed on this request. Its log says where.');
  }

  refused(error: HardwallError, fields: Record<string, unknown>): void {
    this.metrics.refuse(error.code);
    this.log('warn', 'refused', { ...fields, code: error.code });
  }

  async stats(): Promise<SandboxStats> {
    const each = await Promise.all([...this.#identities.values()].map(({ sandbox }) => sandbox.stats()));
    const total = (key: 'sessions' | 'workspaces'): number => each.reduce((sum, stats) => sum + stats[key], 0);
    return { ...this.group.stats(), sessions: total('sessions'), workspaces: total('workspaces') };
  }

  /** Admits nothing more, and resolves when no request is in progress or the time is up. */
  async drain(drainMs: number): Promise<void> {
    this.draining = true;
    await Promise.race([Promise.all(this.#working), delay(drainMs, undefined, { ref: false })]);
  }

  async close(): Promise<void> {
    clearInterval(this.#forgetting);
    for (const reject of this.#onClose) reject(shuttingDown());
    await this.converter.close();
    await Promise.all([this.group.close(), ...[...this.#identities.values()].map(({ sandbox }) => sandbox.close())]);
    await Promise.all(this.#working);
    await this.#store.close();
  }

  #forgetUnused(): void {
    for (const [name, { quota, executor }] of this.#identities) {
      if (quota.unused && !executor.hasSessions()) this.#identities.delete(name);
    }
  }
}
