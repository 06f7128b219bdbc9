import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Endpoint, parseEndpoint, readTls } from './endpoint.js';

/** Somewhere an engine may be. `endpoint` throws the reason when there is nothing to try. */
export interface Place {
  name: string;
  endpoint(): Endpoint;
}

export interface Surroundings {
  env: NodeJS.ProcessEnv;
  home: string;
  platform: NodeJS.Platform;
}

function deadEnd(name: string, reason: string): Place {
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

function currentContext(configFolder: string, chosen: string | undefined): Place[] {
  const file = join(configFolder, 'config.json');
  try {
    const name = chosen || (existsSync(file) && readJson<{ currentContext?: string }>(file).currentContext);
    if (!name || name === 'default') return [];
    return [{ name: `context ${JSON.stringify(name)}`, endpoint: () => contextEndpoint(configFolder, name) }];
  } catch (error) {
    return [deadEnd(file, `unreadable (${(error as Error).message})`)];
  }
}

function usualSockets({ env, home, platform }: Surroundings): string[] {
  if (platform === 'win32') return ['//./pipe/docker_engine', '//./pipe/dockerDesktopLinuxEngine'];
  const rootless = join(env.XDG_RUNTIME_DIR || `/run/user/${process.getuid?.()}`, 'docker.sock');
  return [
    '/var/run/docker.sock',
    join(home, '.docker/run/docker.sock'),
    join(home, '.docker/desktop/docker.sock'),
    join(env.COLIMA_HOME || join(home, '.colima'), 'default/docker.sock'),
    join(env.XDG_CONFIG_HOME || join(home, '.config'), 'colima/default/docker.sock'),
    join(home, '.orbstack/run/docker.sock'),
    ...(platform === 'linux' ? [rootless] : []),
  ];
}

/** Where to look, in order. An address that the caller gave is final: another engine would be a surprise. */
export function placesToTry(host: string | undefined, surroundings: Surroundings): Place[] {
  const { env, home } = surroundings;
  const configFolder = env.DOCKER_CONFIG || join(home, '.docker');
  const given = (source: string, address: string): Place => ({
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
    deadEnd('DOCKER_HOST', 'not set'),
    ...currentContext(configFolder, env.DOCKER_CONTEXT),
    ...usualSockets(surroundings).map((path): Place => ({ name: path, endpoint: () => ({ kind: 'socket', path }) })),
  ];
}
