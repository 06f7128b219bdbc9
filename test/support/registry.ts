import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer, text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';
import { onTestFinished } from 'vitest';
import { docker } from './commands.js';

const MANIFEST = 'application/vnd.docker.distribution.manifest.v2+json';

/**
 * A registry on loopback that gives tokens as Docker Hub does. It has the same small image under every name. A name that
 * starts with `public` needs no login. `seen` lists each password and identity token that it was sent.
 */
export async function privateRegistry(secrets: string[], architecture?: string) {
  const tar = pack();
  tar.entry({ name: 'id' }, randomUUID());
  tar.finalize();
  const layer = await buffer(tar);
  const blobs = new Map<string, Buffer>();
  const store = (type: string, bytes: Buffer) => {
    const digest = `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
    blobs.set(digest, bytes);
    return { mediaType: `application/vnd.docker.${type}`, digest, size: bytes.length };
  };
  architecture ??= await docker('version', '--format', '{{.Server.Arch}}');
  const config = {
    os: 'linux',
    architecture,
    config: {},
    rootfs: { type: 'layers', diff_ids: [store('', layer).digest] },
  };
  const manifest = JSON.stringify({
    schemaVersion: 2,
    mediaType: MANIFEST,
    config: store('container.image.v1+json', Buffer.from(JSON.stringify(config))),
    layers: [store('image.rootfs.diff.tar.gzip', gzipSync(layer))],
  });

  const seen: string[] = [];
  const server = createServer(async (request, response) => {
    const { url = '', headers } = request;
    const json = (status: number, body: object, more = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...more }).end(JSON.stringify(body));
    const refuse = (message: string) =>
      json(
        401,
        { errors: [{ code: 'UNAUTHORIZED', message }] },
        { 'www-authenticate': `Bearer realm="http://${host}/token",service="test"` },
      );
    if (url.startsWith('/token')) {
      const basic = headers.authorization?.replace('Basic ', '');
      const secret = basic
        ? Buffer.from(basic, 'base64')
            .toString()
            .replace(/^user:/, '')
        : new URLSearchParams(await text(request)).get('refresh_token');
      if (secret) seen.push(secret);
      // It repeats a wrong login in its reply, as a careless registry might.
      if (secret && !secrets.includes(secret)) return refuse(`wrong login ${secret} ${basic}`);
      const token = secret ? 'member' : 'guest';
      return json(200, { token, access_token: token });
    }
    const allowed = url.startsWith('/v2/public') ? /^Bearer / : /^Bearer member$/;
    if (!allowed.test(headers.authorization ?? '')) return refuse('authentication required');
    const body = url.includes('/manifests/') ? Buffer.from(manifest) : blobs.get(url.split('/').at(-1)!);
    response.writeHead(body ? 200 : 404, { 'content-type': MANIFEST, 'content-length': body?.length ?? 0 }).end(body);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  return { host, seen };
}
