// The Pods of one namespace. The official client supplies the address and the credentials. The requests are our own,
// because its generated ones cannot be aborted, and its streams have no backpressure.

import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { request, type RequestOptions } from 'node:https';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { HardwallError } from '@hardwall/protocol/errors';
import type { KubeConfig, V1Pod } from '@kubernetes/client-node';
import { WebSocket } from 'ws';

const CLIENT = '@kubernetes/client-node';
const BACKOFF_MS = { first: 250, most: 5000 };
/** Both versions frame a stream alike. We never close one stream alone, which is all that version 5 adds. */
const STREAM_PROTOCOLS = ['v5.channel.k8s.io', 'v4.channel.k8s.io'];

/** A server that has just started answers 401 or 403 until it has read the accounts and roles. */
const SETTLING_MS = 60_000;

/** The API server's refusal. */
export class ApiError extends Error {
  readonly status: number;
  readonly retryAfterMs: number;
  /** Whether the server is overloaded or not yet ready. */
  readonly passing: boolean;

  constructor({ statusCode = 0, headers }: IncomingMessage, body: string, settling: boolean) {
    let message = body;
    try {
      message = JSON.parse(body).message ?? body;
    } catch {
      // A proxy, or a throttling API server, answers in plain text.
    }
    super(`${statusCode}: ${String(message).trim().slice(0, 1000)}`);
    this.status = statusCode;
    this.retryAfterMs = (Number(headers['retry-after']) || 0) * 1000;
    const early = [401, 403].includes(statusCode) && (settling || body.includes('not yet ready'));
    this.passing = early || statusCode === 429 || statusCode >= 500;
  }
}

export const hasStatus = (error: unknown, status: number): boolean =>
  error instanceof ApiError && error.status === status;

/** Whether the API server was unreachable, overloaded or not yet ready. */
export const isPassing = (error: unknown): boolean => !(error instanceof ApiError) || error.passing;

/** Repeats `work` until `signal` aborts, and then throws the last failure. Waits as long as the server asks. */
export async function persist<T>(work: () => Promise<T>, signal: AbortSignal, mayPass = isPassing): Promise<T> {
  let last: unknown;
  for (let ms = BACKOFF_MS.first; !signal.aborted; ms = Math.min(2 * ms, BACKOFF_MS.most)) {
    try {
      return await work();
    } catch (error) {
      if (signal.aborted) break;
      if (error instanceof HardwallError || !mayPass(error)) throw error;
      last = error;
      const asked = error instanceof ApiError ? error.retryAfterMs : 0;
      await sleep(Math.max(asked, ms * (0.5 + Math.random() / 2)), undefined, { signal }).catch(() => {});
    }
  }
  throw last ?? signal.reason;
}

export class Api {
  readonly server: string;
  readonly #config: KubeConfig;
  readonly #pods: string;
  #unreachableAt = -Infinity;

  private constructor(config: KubeConfig, server: string, namespace: string) {
    this.server = server;
    this.#config = config;
    this.#pods = `${server}/api/v1/namespaces/${namespace}/pods`;
  }

  /** Finds the cluster as kubectl does: in KUBECONFIG, in ~/.kube/config, or from this Pod's service account. */
  static async open(namespace: string): Promise<Api> {
    const client = await import('@kubernetes/client-node').catch((cause: Error) => {
      const message = `\`kubernetes\` needs the official client, which did not load: ${cause.message}`;
      throw new HardwallError('RUNNER_UNAVAILABLE', `${message}\nRun \`npm install ${CLIENT}\`.`, { cause });
    });
    const config = new client.KubeConfig();
    const advice = 'Set KUBECONFIG, or run in a Pod that has a service account.';
    try {
      config.loadFromDefault();
    } catch (cause) {
      const message = `the kubeconfig could not be read: ${(cause as Error).message.split('\n')[0]}\n${advice}`;
      throw new HardwallError('RUNNER_UNAVAILABLE', message);
    }
    // With nothing configured, the client falls back to plain HTTP on localhost. Users' code must not be sent there.
    const server = config.getCurrentCluster()?.server.replace(/\/+$/, '');
    if (server?.startsWith('https://')) return new Api(config, server, namespace);
    throw new HardwallError(
      'RUNNER_UNAVAILABLE',
      `no Kubernetes cluster with an https address is configured. ${advice}`,
    );
  }

  /** `path` follows the address of the namespace's Pods. */
  async send<T = V1Pod>(method: string, path: string, signal: AbortSignal, body?: object): Promise<T> {
    return JSON.parse(await text(await this.#request(method, path, signal, body))) as T;
  }

  /** Succeeds if the Pod has already gone. */
  async delete(name: string, signal: AbortSignal): Promise<void> {
    await this.send('DELETE', `/${name}`, signal).catch((error) => hasStatus(error, 404) || Promise.reject(error));
  }

  /**
   * Shows `judge` each state of a Pod until it gives something other than undefined. It is shown undefined if the Pod
   * does not exist. A watch that breaks is begun again.
   */
  until<T>(name: string, signal: AbortSignal, judge: (pod: V1Pod | undefined) => T | undefined): Promise<T> {
    return persist(async () => {
      const pod = await this.send('GET', `/${name}`, signal).catch((error: unknown) =>
        hasStatus(error, 404) ? undefined : Promise.reject(error),
      );
      let verdict = judge(pod);
      if (verdict !== undefined) return verdict;
      const query = `?watch=1&fieldSelector=metadata.name%3D${name}&resourceVersion=${pod?.metadata?.resourceVersion}`;
      const events = await this.#request('GET', query, signal);
      try {
        for await (const line of createInterface(events)) {
          const { type, object } = JSON.parse(line) as { type: string; object: V1Pod };
          if (type === 'ERROR') break;
          verdict = judge(object) ?? (type === 'DELETED' ? judge(undefined) : undefined);
          if (verdict !== undefined) return verdict;
        }
      } finally {
        events.destroy();
      }
      throw new Error('the watch ended');
    }, signal);
  }

  /** Starts a program in a Pod's container. `adopt` is given the connection before any message can arrive on it. */
  async exec<T>(
    { pod, container, command }: { pod: string; container: string; command: string[] },
    signal: AbortSignal,
    adopt: (socket: WebSocket) => T,
  ): Promise<T> {
    const query = new URLSearchParams({ container, stdin: '1', stdout: '1', stderr: '1' });
    for (const word of command) query.append('command', word);
    const options = { ...(await this.#options()), perMessageDeflate: false };
    signal.throwIfAborted();
    const socket = new WebSocket(`${this.#pods}/${pod}/exec?${query}`, STREAM_PROTOCOLS, options as object);
    const adopted = adopt(socket);
    const refused = async (response: IncomingMessage): Promise<void> =>
      void socket.emit('error', await this.#refusal(response));
    socket.on('error', () => {}).on('unexpected-response', (_, response) => void refused(response));
    await once(socket, 'open', { signal }).catch((error: unknown) => {
      socket.terminate();
      throw error;
    });
    return adopted;
  }

  async #options(): Promise<RequestOptions> {
    const options: RequestOptions = { headers: {} };
    await this.#config.applyToHTTPSOptions(options);
    // The client makes a new agent each time. Node's own keeps connections open.
    if (!this.#config.getCurrentCluster()?.proxyUrl) delete options.agent;
    return options;
  }

  async #request(method: string, path: string, signal: AbortSignal, body?: object): Promise<IncomingMessage> {
    const options = await this.#options();
    const headers = { ...options.headers, 'content-type': 'application/json' };
    const sent = request(this.#pods + path, { ...options, method, headers, signal }).on('error', () => {});
    const [response] = (await once(sent.end(body && JSON.stringify(body)), 'response').catch((error: unknown) => {
      if (!signal.aborted) this.#unreachableAt = performance.now();
      throw error;
    })) as [IncomingMessage];
    if (response.statusCode! < 300) return response;
    throw await this.#refusal(response);
  }

  async #refusal(response: IncomingMessage): Promise<ApiError> {
    const settling = performance.now() - this.#unreachableAt < SETTLING_MS;
    return new ApiError(response, await text(response).catch(() => ''), settling);
  }
}
