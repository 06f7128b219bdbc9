import type { Engine } from '@hardwall/docker';
import { encodeFrame, MIB, runnerArguments, runnerMemoryBytes } from '@hardwall/protocol';
import type { HelloMessage, Limits, RunnerProcess } from '@hardwall/protocol';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { SandboxOptions } from '../options/types.js';
import type { WorkerKind } from '../pool/kind.js';
import { Pool, sandboxClosed } from '../pool/pool.js';
import type { Tier } from '../run/result.js';
import { startChild } from './child.js';
import { requireAddon, requireNode } from './preflight.js';

export const DEFAULT_QUEUE = 10_000;
/** What the default cap plans for each container: a command's default memory, and its runner's. */
const PLANNED_CONTAINER_BYTES = 640 * MIB;
/** A child warms up as it serves. A container serves one run, so it warms up beforehand, unless that run is waiting. */
const REHEARSALS = { child: 1, container: 6, awaitedContainer: 0 };

/** The bundle that holds this file is directly in dist/. */
const packageRoot = dirname(dirname(fileURLToPath(import.meta.url)));
const runnerScript = join(packageRoot, 'dist', 'runner', 'main.cjs');

async function startLocal({ memoryMb }: Limits): Promise<RunnerProcess> {
  requireNode();
  requireAddon(runnerScript);
  return startChild(runnerScript, runnerArguments({ memoryMb, rehearsals: REHEARSALS.child }));
}

/** A sandbox's two pools, and its Docker engine. It starts nothing until a pool is asked for a worker. */
export class Tiers {
  readonly pools: Record<Tier, Pool>;
  readonly #docker: SandboxOptions['docker'];
  #engine: Promise<Engine> | undefined;
  #containerCap = 1;
  #closed = false;

  constructor({ pool = {}, docker }: SandboxOptions) {
    // Runs mostly wait for tools, so even a small machine is worth more workers than it has cores.
    const isolates = pool.isolates ?? Math.min(Math.max(4, availableParallelism()), 8);
    const queue = pool.queue ?? DEFAULT_QUEUE;
    this.#docker = docker;
    this.pools = {
      isolate: new Pool({ cap: () => isolates, queue }),
      container: new Pool({ cap: () => pool.containers ?? this.#containerCap, queue }),
    };
  }

  /**
   * The engine, connected and with its runner image built.
   * @internal Its type would lead users' compilers to dockerode, whose types they do not have.
   */
  async engine(): Promise<Engine> {
    requireNode();
    if (this.#closed) throw sandboxClosed();
    // Loaded here, so that a caller who never needs a container never loads dockerode.
    this.#engine ??= import('@hardwall/docker').then(({ Engine }) => new Engine({ packageRoot, ...this.#docker }));
    const engine = await this.#engine;
    const { memoryBytes, cpus } = await engine.prepare();
    const byMemory = Math.floor(memoryBytes / 2 / PLANNED_CONTAINER_BYTES);
    this.#containerCap = Math.max(1, Math.min(byMemory, cpus * 2, 16));
    return engine;
  }

  /** The kind of worker that runs JavaScript under these limits. */
  kind(tier: Tier, limits: Limits): WorkerKind {
    if (tier === 'isolate') return { key: 'isolate', start: () => startLocal(limits) };
    return {
      key: `runner:${runnerMemoryBytes(limits)}`,
      prepare: () => this.engine(),
      start: (awaited) => this.#startContainer(limits, awaited),
    };
  }

  async close(): Promise<void> {
    this.#closed = true;
    const pools = Object.values(this.pools).map((pool) => pool.close());
    await Promise.all([...pools, this.#engine?.then((engine) => engine.close())]);
  }

  async #startContainer(limits: Limits, awaited: boolean): Promise<RunnerProcess> {
    const rehearsals = awaited ? REHEARSALS.awaitedContainer : REHEARSALS.container;
    const args = runnerArguments({ memoryMb: limits.memoryMb, rehearsals });
    const runner = await (await this.engine()).startRunner({ memoryBytes: runnerMemoryBytes(limits), args });
    if (!awaited) runner.input.write(Buffer.concat(encodeFrame({ type: 'hello' } satisfies HelloMessage)));
    return runner;
  }
}
