import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Tls {
  ca?: string;
  cert?: string;
  key?: string;
  rejectUnauthorized: boolean;
}

/** Describes how to reach an engine. It must stay plain data, because it is sent to the reaper process as JSON. */
export type Endpoint =
  | { kind: 'socket'; path: string }
  | { kind: 'tcp'; host: string; port: number; tls?: Tls }
  | { kind: 'ssh'; args: string[] };

/** Reads whichever of Docker's three certificate files a folder holds. */
export function readTls(folder: string, rejectUnauthorized: boolean): Tls {
  const read = (name: string): string | undefined =>
    existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : undefined;
  return { ca: read('ca.pem'), cert: read('cert.pem'), key: read('key.pem'), rejectUnauthorized };
}

/** Parses an address in the syntax of DOCKER_HOST, or the plain path of a socket. */
export function parseEndpoint(text: string, tls?: Tls): Endpoint {
  const address = text.trim();
  const path = address.startsWith('/') ? address : /^(?:unix|npipe):\/\/(.+)$/i.exec(address)?.[1];
  if (path) return { kind: 'socket', path };

  const url = URL.parse(address.includes('://') ? address : `tcp://${address}`);
  const host = url?.hostname.replace(/^\[(.*)\]$/, '$1');
  if (host && url?.protocol === 'tcp:')
    return { kind: 'tcp', host, port: Number(url.port || (tls ? 2376 : 2375)), tls };
  if (host && url?.protocol === 'ssh:' && url.pathname.length <= 1) {
    const user = url.username ? ['-l', decodeURIComponent(url.username)] : [];
    const port = url.port ? ['-p', url.port] : [];
    return { kind: 'ssh', args: [...user, ...port, '--', host] };
  }
  throw new Error('not an address like unix:///path, npipe:////./pipe/name, tcp://host:port or ssh://user@host');
}
