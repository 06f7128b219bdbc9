import { HardwallError } from '@hardwall/protocol/errors';
import Docker from 'dockerode';
import type { Endpoint } from './endpoint.js';
import type { Place } from './places.js';
import { reasonOf, request } from './request.js';
import { agentFor } from './transport.js';

/** Minor versions of API 1: Docker 20.10's, and the newest whose fields we rely on being unchanged. */
const OLDEST_API = 41;
const PREFERRED_API = 44;
const PROBE_TIMEOUT_MS = 10_000;

export interface Connection {
  docker: Docker;
  endpoint: Endpoint;
  /** As it stands in a path: `v1.44`. */
  apiVersion: string;
  /** The engine's architecture, in Go's words: `amd64`, `arm64`. */
  architecture: string;
}

function client(endpoint: Endpoint, version?: string): Docker {
  // The agent does the connecting. The rest overrides what dockerode would take from the environment.
  const options = { agent: agentFor(endpoint), socketPath: 'engine', host: undefined, timeout: undefined, version };
  // Whatever the options, it throws if it dislikes DOCKER_HOST or, with that set, DOCKER_CERT_PATH lacks a file.
  const { DOCKER_HOST } = process.env;
  delete process.env.DOCKER_HOST;
  try {
    return new Docker({ ...options, protocol: 'http' });
  } finally {
    if (DOCKER_HOST !== undefined) process.env.DOCKER_HOST = DOCKER_HOST;
  }
}

function negotiate({ ApiVersion, MinAPIVersion }: Docker.DockerVersion): string {
  const minor = (version: unknown): number => Number(/^1\.(\d+)$/.exec(String(version))?.[1] ?? 0);
  const newest = minor(ApiVersion);
  if (!newest) throw new Error('answered, but not as a Docker engine');
  if (newest < OLDEST_API) throw new Error(`too old: API ${ApiVersion}, and Docker 20.10 (API 1.41) is needed`);
  return `v1.${Math.max(Math.min(newest, PREFERRED_API), minor(MinAPIVersion))}`;
}

/** Connects to the first place where an engine answers. */
export async function connect(places: Place[], signal?: AbortSignal): Promise<Connection> {
  const width = Math.max(...places.map(({ name }) => name.length));
  const failures: string[] = [];
  for (const place of places) {
    try {
      const endpoint = place.endpoint();
      // dockerode takes these options, though its types do not say so.
      const probe = client(endpoint) as { version(options: object): Promise<Docker.DockerVersion> };
      const version = await request((abortSignal) => probe.version({ abortSignal }), {
        signal,
        timeoutMs: PROBE_TIMEOUT_MS,
      });
      const apiVersion = negotiate(version);
      return { docker: client(endpoint, apiVersion), endpoint, apiVersion, architecture: version.Arch };
    } catch (error) {
      signal?.throwIfAborted();
      failures.push(`  ${place.name.padEnd(width)}   ${reasonOf(error)}`);
    }
  }
  throw new HardwallError(
    'DOCKER_UNAVAILABLE',
    [
      'this needs a container, and no Docker engine answered.',
      ...failures,
      'Start Docker, or point DOCKER_HOST or `docker.host` at an engine.',
    ].join('\n'),
    { retryable: true },
  );
}
