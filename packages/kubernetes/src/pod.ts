import { channel } from 'node:diagnostics_channel';
import type { Readable, Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { HardwallError } from '@hardwall/protocol/errors';
import { IMAGE_PROGRESS_CHANNEL, type ImageProgress } from '@hardwall/protocol/image-progress';
import { type Greeting, UNCONFINED } from '@hardwall/protocol/pod';
import { type RunnerEnd, type RunnerProcess, UNSEALED } from '@hardwall/protocol/process';
import type { V1Pod } from '@kubernetes/client-node';
import { z } from 'zod';
import { type Api, ApiError, hasStatus, isPassing, persist } from './api.js';
import { Link } from './link.js';
import { LINK, podCommand, RUNNER } from './manifest.js';
import { endOf, hasStarted, waitingFor } from './status.js';

/** How long to wait for the kubelet to report an end, and then for the Pod to be gone. */
const END_MS = 30_000;
const PROGRESS_MS = 1000;
const greetingSchema = z.object({ version: z.string(), env: z.record(z.string(), z.string()) });

/** The quota has room again when another Pod has gone. Two creations that update it at once are a conflict. */
const mayBeAdmitted = (error: unknown): boolean =>
  isPassing(error) || hasStatus(error, 409) || /exceeded quota|status unknown for quota/.test((error as Error).message);

/** One Pod, from its creation to its removal. */
export class Pod implements RunnerProcess {
  input!: Writable;
  output!: Readable;
  ended!: Promise<RunnerEnd>;
  readonly endMs = 3 * END_MS;
  readonly name: string;
  /** Whether the cluster may hold this Pod. It stays true if `remove` could not delete it. */
  mayExist = false;
  /** What the start is waiting for. */
  waitingFor = 'the API server';
  readonly #api: Api;
  readonly #manifest: V1Pod;
  #link: Link | undefined;
  #removed: Promise<void> | undefined;

  constructor(api: Api, manifest: V1Pod) {
    this.#api = api;
    this.#manifest = manifest;
    this.name = manifest.metadata!.name!;
  }

  /** Resolves when the runner is confined and answering. After a failure, call `remove`. */
  async start(signal: AbortSignal): Promise<Greeting> {
    // A start includes the pull of its image, so it reports as a pull does, and the pool goes on waiting.
    const progress = (): ImageProgress => ({ title: 'starting a Pod', detail: this.waitingFor });
    const timer = setInterval(() => channel(IMAGE_PROGRESS_CHANNEL).publish(progress()), PROGRESS_MS).unref();
    try {
      await persist(() => this.#create(signal), signal, mayBeAdmitted);
      await this.#api.until(this.name, signal, (pod) => {
        if (pod) this.waitingFor = waitingFor(pod);
        return hasStarted(pod);
      });
      this.waitingFor = 'the runner to answer';
      return await this.#connect(signal);
    } finally {
      clearInterval(timer);
    }
  }

  /** The runner exits when its stdin closes. One that does not is killed when its Pod is deleted. */
  kill(): void {
    this.#link?.close();
  }

  keepAlive(held: boolean): void {
    this.#link?.keepAlive(held);
  }

  /** Never rejects. A Pod that cannot be deleted now has no runner left, and its backend tries again later. */
  remove(): Promise<void> {
    return (this.#removed ??= this.#remove().catch(() => {}));
  }

  async #create(signal: AbortSignal): Promise<void> {
    const mayHaveExisted = this.mayExist;
    this.mayExist = true;
    try {
      await this.#api.send('POST', '', signal, this.#manifest);
    } catch (error) {
      // An earlier request got through, although its answer was lost.
      if (hasStatus(error, 409) && /already exists/.test((error as Error).message)) return;
      if (error instanceof ApiError && error.status < 500) this.mayExist = mayHaveExisted;
      throw error;
    }
  }

  async #connect(signal: AbortSignal): Promise<Greeting> {
    const [container, kind] = this.#manifest.spec!.initContainers ? [LINK, 'commands'] : [RUNNER, 'runs'];
    const target = { pod: this.name, container, command: podCommand('link', kind) };
    const link = await persist(() => this.#api.exec(target, signal, (socket) => new Link(socket)), signal);
    this.#link = link;
    const close = (): void => link.close();
    signal.addEventListener('abort', close);
    const line = await link.greeting.finally(() => signal.removeEventListener('abort', close));
    signal.throwIfAborted();
    if (line === undefined) throw this.#failedStart(await this.#describeEnd(link));
    this.input = link.input;
    this.output = link.output;
    this.ended = link.closed
      .then(() => this.#describeEnd(link))
      .finally(() => this.remove())
      .finally(() => finished(link.output.resume()).catch(() => {}));
    return greetingSchema.parse(JSON.parse(line));
  }

  #failedStart({ detail }: RunnerEnd): HardwallError {
    const refusal = detail.split('\n').find((line) => line.startsWith(UNCONFINED) || line.startsWith(UNSEALED));
    if (refusal) return new HardwallError('LIMIT_UNENFORCEABLE', `${refusal}. It was given no code.`);
    return new HardwallError('RUNNER_UNAVAILABLE', `a runner could not start: ${detail}`, { retryable: true });
  }

  async #describeEnd({ closedByUs, exited, sawOutOfMemory, stderrTail }: Link): Promise<RunnerEnd> {
    if (closedByUs && !sawOutOfMemory) return { cause: 'killed', detail: 'its Pod was deleted' };
    const cut: RunnerEnd = { cause: 'crashed', detail: 'the connection to its Pod was cut' };
    // After a cut, the status would only show the runner's exit at the end of its stdin.
    const end = exited ? await this.#api.until(this.name, AbortSignal.timeout(END_MS), endOf).catch(() => cut) : cut;
    return { cause: sawOutOfMemory ? 'out-of-memory' : end.cause, detail: `${end.detail}\n${stderrTail}`.trim() };
  }

  async #remove(): Promise<void> {
    this.kill();
    if (!this.mayExist) return;
    const signal = AbortSignal.timeout(END_MS);
    await persist(() => this.#api.delete(this.name, signal), signal);
    this.mayExist = false;
    await this.#api.until(this.name, signal, (pod) => (pod ? undefined : true));
  }
}
