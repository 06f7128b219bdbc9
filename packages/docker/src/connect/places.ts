import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Endpoint, parseEndpoint, readTls } from './endpoint.js';

/**
 * A location at which an engine may be listening. If it has no usable address, `endpoint` throws an error that says
 * why.
 */
export interface EngineLocation {
  name: string;
  endpoint(): Endpoint;
}

/** The facts about the host that decide where to look for an engine. */
export interface HostEnvironment {
  env: NodeJS.ProcessEnv;
  home: string;
  platform: NodeJS.Platform;
}

/** A location that cannot be tried. It is still listed, so that the final error can give the reason. */
function unusableLocation(name: string, reason: string): EngineLocation {
  return {
    name,
    endpoint: () => {
      throw new Error(reason);
    },
  };
}

// TextDecoder drops the byte order mark that Windows editors add.
const readJson = <T>(file: string): T => JSON.parse(new TextDecoder().decode(readFileSync(file)));

function contextEndpoint(configFolder: string, name: string): Endpoint {
  const id = createHash('sha256').update(name).digest('hex');
  const file = join(configFolder, 'contexts/meta', id, 'meta.json');
  if (!existsSync(file)) throw new Error('no such context');
  const { Host = '', SkipTLSVerify = false } =
    readJson<{ Endpoints?: { docker?: { Host?: string; SkipTLSVerify?: boolean } } }>(file).Endpoints?.docker ?? {};
  const certificates = join(configFolder, 'contexts/tls', id, 'docker');
  const secure = SkipTLSVerify || existsSync(certificates);
  return parseEndpoint(Host, secure ? readTls(certificates, !SkipTLSVerify) : undefined);
}

function currentContext(configFolder: string, chosen: string | undefined): EngineLocation[] {
  const file = join(configFolder, 'config.json');
  try {
    const name = chosen || (existsSync(file) && readJson<{ currentContext?: string }>(file).currentContext);
    if (!name || name === 'default') return [];
    return [{ name: `context ${JSON.stringify(name)}`, endpoint: () => contextEndpoint(configFolder, name) }];
  } catch (error) {
    return [unusableLocation(file, `unreadable (${(error as Error).message})`)];
  }
}

function defaultSockets({ env, home, platform }: HostEnvironment): string[] {
  if (platform === 'win32') return ['//./pipe/docker_engine', '//./pipe/dockerDesktopLinuxEngine'];
  const run = env.XDG_RUNTIME_DIR || `/run/user/${process.getuid?.()}`;
  // Only root may use the system's Podman. Its refusal would hide the advice that an ordinary user needs.
  const podman = join(process.getuid?.() === 0 ? '/run' : run, 'podman/podman.sock');
  return [
    '/var/run/docker.sock',
    join(home, '.docker/run/docker.sock'),
    join(home, '.docker/desktop/docker.sock'),
    join(env.COLIMA_HOME || join(home, '.colima'), 'default/docker.sock'),
    join(env.XDG_CONFIG_HOME || join(home, '.config'), 'colima/default/docker.sock'),
    join(home, '.orbstack/run/docker.sock'),
    ...(platform === 'linux' ? [join(run, 'docker.sock'), podman] : []),
  ];
}

/**
 * Lists the locations to try, in order. If the caller gave an address, only that one is tried, because falling back to
 * a different engine would be a surprise.
 */
export function placesToTry(host: string | undefined, hostEnvironment: HostEnvironment): EngineLocation[] {
  const { env, home } = hostEnvironment;
  const configFolder = env.DOCKER_CONFIG || join(home, '.docker');
  const given = (source: string, address: string): EngineLocation => ({
    name: `${source} ${address}`,
    endpoint: () => {
      const secure = env.DOCKER_TLS_VERIFY || env.DOCKER_TLS;
      const certificates = env.DOCKER_CERT_PATH || configFolder;
      return parseEndpoint(address, secure ? readTls(certificates, Boolean(env.DOCKER_TLS_VERIFY)) : undefined);
    },
  });
  if (host !== undefined) return [given('docker.host', host)];
  if (env.DOCKER_HOST) return [given('DOCKER_HOST', env.DOCKER_HOST)];
  return [
    unusableLocation('DOCKER_HOST', 'not set'),
    ...currentContext(configFolder, env.DOCKER_CONTEXT),
    ...defaultSockets(hostEnvironment).map((path): EngineLocation => ({
      name: path,
      endpoint: () => ({ kind: 'socket', path }),
    })),
  ];
}
