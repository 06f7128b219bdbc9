import { HardwallError } from '@hardwall/protocol/errors';
import Docker from 'dockerode';
import type { Endpoint } from './endpoint.js';
import type { EngineLocation } from './places.js';
import { reasonOf, request, wasDropped } from './request.js';
import { agentFor } from './transport.js';

/**
 * These are minor versions of Docker's API 1.x. The oldest is that of Docker 20.10. The preferred one is the newest in
 * which the fields that we use are known to be unchanged.
 */
const OLDEST_API = 41;
const PREFERRED_API = 44;

export interface Connection {
  docker: Docker;
  endpoint: Endpoint;
  /** The API version in the form that a request path uses, such as `v1.44`. */
  apiVersion: string;
  /** The engine's CPU architecture under its Go name, such as `amd64` or `arm64`. */
  architecture: string;
  /** Whether the engine is Docker Desktop's. */
  desktop: boolean;
  podman: boolean;
}

function client(endpoint: Endpoint, version?: string): Docker {
  // Our HTTP agent opens the connections. The other options override what dockerode would read from the environment.
  const options = { agent: agentFor(endpoint), socketPath: 'engine', host: undefined, timeout: undefined, version };
  // dockerode's constructor reads DOCKER_HOST whatever the options say. It throws if it cannot parse the value, or if
  // the variable is set and a file is missing from DOCKER_CERT_PATH. So we hide the variable from it.
  const { DOCKER_HOST } = process.env;
  delete process.env.DOCKER_HOST;
  try {
    return new Docker({ ...options, protocol: 'http' });
  } finally {
    if (DOCKER_HOST !== undefined) process.env.DOCKER_HOST = DOCKER_HOST;
  }
}

function negotiateApiVersion({ ApiVersion, MinAPIVersion }: Docker.DockerVersion): string {
  const minor = (version: unknown): number => Number(/^1\.(\d+)$/.exec(String(version))?.[1] ?? 0);
  const newest = minor(ApiVersion);
  if (!newest) throw new Error('answered, but not as a Docker engine');
  if (newest < OLDEST_API) throw new Error(`too old: API ${ApiVersion}, and Docker 20.10 (API 1.41) is needed`);
  return `v1.${Math.max(Math.min(newest, PREFERRED_API), minor(MinAPIVersion))}`;
}

/** Podman answers as Docker does, and names itself only in its list of components. */
function isPodman({ Components, Version }: Docker.DockerVersion): boolean {
  if (!Components?.some(({ Name }) => Name === 'Podman Engine')) return false;
  // Before 5.1, its Docker API could not change a running container's limits.
  if (/^([0-4]\.|5\.0\.)/.test(Version)) throw new Error(`too old: Podman ${Version}, and 5.1 is needed`);
  return true;
}

const START_ADVICE =
  'Start Docker, or point DOCKER_HOST or `docker.host` at an engine.' +
  (process.platform === 'linux' ? ' For Podman, run `systemctl --user enable --now podman.socket`.' : '');

const permissionAdvice = (): string =>
  process.platform === 'win32'
    ? 'This user may not use that pipe. Add the user to the docker-users group, and sign in again.'
    : "This user may not use that socket. Add the user to the socket's group, usually with `sudo usermod -aG docker $USER`, " +
      'and log in again. That group is as powerful as root, so consider rootless Docker instead.';

/** Tries each location in order, and connects to the first engine that answers. The error lists every failure. */
export async function connect(locations: EngineLocation[], signal?: AbortSignal): Promise<Connection> {
  const width = Math.max(...locations.map(({ name }) => name.length));
  const failures: string[] = [];
  let denied = false;
  for (const location of locations) {
    try {
      const endpoint = location.endpoint();
      // dockerode takes these options, though its types do not say so.
      const probe = client(endpoint) as { version(options: object): Promise<Docker.DockerVersion> };
      // This gets as long as any request, since systemd may only now be starting the engine behind its socket.
      const ask = (): Promise<Docker.DockerVersion> =>
        request((abortSignal) => probe.version({ abortSignal }), { signal });
      const version = await ask().catch((error: unknown) => (wasDropped(error) ? ask() : Promise.reject(error)));
      const podman = isPodman(version);
      const apiVersion = negotiateApiVersion(version);
      const desktop = version.Platform?.Name?.startsWith('Docker Desktop') ?? false;
      return {
        docker: client(endpoint, apiVersion),
        endpoint,
        apiVersion,
        architecture: version.Arch,
        desktop,
        podman,
      };
    } catch (error) {
      signal?.throwIfAborted();
      const { code, syscall } = error as NodeJS.ErrnoException;
      denied ||= syscall === 'connect' && (code === 'EACCES' || code === 'EPERM');
      failures.push(`  ${location.name.padEnd(width)}   ${reasonOf(error)}`);
    }
  }
  throw new HardwallError(
    'DOCKER_UNAVAILABLE',
    [
      'this needs a container, and no Docker engine answered.',
      ...failures,
      denied ? permissionAdvice() : START_ADVICE,
    ].join('\n'),
    { retryable: true },
  );
}
