import { setMaxListeners } from 'node:events';
import type { Capacity, CommandRunner, CommandSpec, ContainerBackend, RunnerSpec } from '@hardwall/protocol/backend';
import { HardwallError, invalidOptions, sandboxClosed } from '@hardwall/protocol/errors';
import type { Greeting } from '@hardwall/protocol/pod';
import { runnerArguments, type RunnerProcess, runnerSettings } from '@hardwall/protocol/process';
import { VERSION } from '@hardwall/protocol/version';
import type { V1Pod } from '@kubernetes/client-node';
import { Api, ApiError, isPassing, persist } from './api.js';
import { commandPod, type PodSettings, runnerPod } from './manifest.js';
import { Pod } from './pod.js';
import { sweep, SWEEP_MS } from './sweep.js';

export interface KubernetesOptions extends Omit<PodSettings, 'startMs'> {
  namespace: string;
  startMs?: number | undefined;
}

const START_MS = 120_000;
const PING_MS = 10_000;
/** We may not read the nodes. This gives a pool of four Pods, and a workspace its two CPUs. */
const CAPACITY: Capacity = { memoryBytes: Infinity, cpus: 2 };

class KubernetesBackend implements ContainerBackend {
  readonly #settings: PodSettings & { namespace: string };
  readonly #closing = new AbortController();
  /** Each Pod, and the promise that it has gone. */
  readonly #pods = new Map<Pod, Promise<unknown>>();
  /** The Pods that have ended, and that could not be deleted then. */
  readonly #undeleted = new Set<string>();
  #api: Promise<Api> | undefined;
  #sweeps: NodeJS.Timeout | undefined;

  constructor(options: KubernetesOptions) {
    this.#settings = { ...options, startMs: options.startMs ?? START_MS };
    setMaxListeners(0, this.#closing.signal);
  }

  async prepare(): Promise<Capacity> {
    await this.#connected();
    return CAPACITY;
  }

  /** Each node pulls an image when it first needs it. */
  async prepareImage(): Promise<void> {}

  async ping(): Promise<void> {
    const api = await this.#connected();
    await api.send('GET', '?limit=1', this.#within(PING_MS)).catch((error) => Promise.reject(this.#explain(error)));
  }

  async startRunner({ memoryBytes, args = [] }: RunnerSpec): Promise<RunnerProcess> {
    // The seal is what keeps an escaped program from the link, and from the file that the kubelet lets a Pod write.
    const sealed = runnerArguments({ ...runnerSettings(args), requireSeal: true });
    return (await this.#start(runnerPod(this.#settings, { memoryBytes, args: sealed }))).pod;
  }

  async startCommandRunner(spec: CommandSpec): Promise<CommandRunner> {
    if (spec.seccomp !== undefined)
      throw invalidOptions("seccomp: a Pod takes only Hardwall's own profile, which keeps it off the network.");
    const { pod, env } = await this.#start(commandPod(this.#settings, spec));
    const { input, output, ended, endMs } = pod;
    return {
      input,
      output,
      ended,
      endMs,
      env,
      // A wipe has not been shown to clear all that a Pod can hold, so no Pod serves a second command.
      tamperProof: false,
      withoutLoopback: 'in a Pod, a command may open only Unix sockets',
      resize: () => Promise.reject(new HardwallError('LIMIT_UNENFORCEABLE', "a Pod's limits cannot change.")),
      kill: () => pod.kill(),
      keepAlive: (held) => pod.keepAlive(held),
    };
  }

  async close(): Promise<void> {
    this.#closing.abort(sandboxClosed());
    clearInterval(this.#sweeps);
    for (const pod of this.#pods.keys()) pod.kill();
    await Promise.all(this.#pods.values());
    await this.#deleteAgain(AbortSignal.timeout(PING_MS)).catch(() => {});
  }

  async #deleteAgain(signal: AbortSignal): Promise<void> {
    for (const name of this.#undeleted) {
      await (await this.#api!).delete(name, signal);
      this.#undeleted.delete(name);
    }
  }

  #within(ms: number): AbortSignal {
    const timeout = new AbortController();
    setTimeout(() => timeout.abort(), ms).unref();
    return AbortSignal.any([this.#closing.signal, timeout.signal]);
  }

  #connected(): Promise<Api> {
    this.#closing.signal.throwIfAborted();
    return (this.#api ??= this.#connect().catch((error: unknown) => {
      this.#api = undefined;
      throw this.#explain(error);
    }));
  }

  async #connect(): Promise<Api> {
    const api = await Api.open(this.#settings.namespace);
    const signal = this.#within(Math.min(this.#settings.startMs, SWEEP_MS));
    await persist(() => sweep(api, signal), signal);
    this.#closing.signal.throwIfAborted();
    const tidy = (each: AbortSignal): unknown => Promise.allSettled([this.#deleteAgain(each), sweep(api, each)]);
    this.#sweeps = setInterval(() => tidy(this.#within(SWEEP_MS)), SWEEP_MS).unref();
    return api;
  }

  async #start(description: V1Pod): Promise<{ pod: Pod; env: Greeting['env'] }> {
    const pod = new Pod(await this.#connected(), description);
    const { startMs, runnerImage } = this.#settings;
    const signal = this.#within(startMs);
    const started = pod.start(signal).then(({ version, env }) => {
      if (version === VERSION) return { pod, env };
      const message = `${runnerImage} is of Hardwall ${JSON.stringify(version)}, and this is ${VERSION}.`;
      throw new HardwallError('IMAGE_MISSING', `${message} Build and push it again with \`hardwall image runner\`.`);
    });
    const gone = started.then(
      () => pod.ended,
      () => pod.remove(),
    );
    this.#pods.set(pod, gone);
    void gone.then(() => {
      this.#pods.delete(pod);
      if (pod.mayExist) this.#undeleted.add(pod.name);
    });
    return started.catch((error: unknown) => {
      if (error !== signal.reason || this.#closing.signal.aborted) throw this.#explain(error);
      const message = `a Pod did not start in ${startMs} ms. It was waiting for: ${pod.waitingFor}`;
      const advice = 'Add nodes, lower the limits, or raise `kubernetes.startMs`.';
      throw new HardwallError('RUNNER_UNAVAILABLE', `${message}\n${advice}`, { retryable: true });
    });
  }

  #explain(error: unknown): HardwallError {
    if (this.#closing.signal.aborted) return sandboxClosed();
    if (error instanceof HardwallError) return error;
    const { message } = error as Error;
    const overQuota = message.includes('exceeded quota');
    const [what, advice] = !(error instanceof ApiError)
      ? ['did not answer', 'Check that the cluster is up and can be reached from here.']
      : overQuota
        ? ['had no room for a Pod', "Raise the namespace's quota, or lower `pool.containers` or the limits."]
        : isPassing(error)
          ? ['could not serve a request', 'Try again later.']
          : [
              'refused',
              `Compare the namespace "${this.#settings.namespace}" and its Role with those in deploy/k8s/pods.`,
            ];
    const retryable = overQuota || isPassing(error);
    return new HardwallError('RUNNER_UNAVAILABLE', `Kubernetes ${what} (${message}).\n${advice}`, {
      retryable,
      cause: error,
    });
  }
}

/** Runs each of the SDK's containers as a Pod. It connects on first use. */
export const kubernetesBackend = (options: KubernetesOptions): ContainerBackend => new KubernetesBackend(options);
