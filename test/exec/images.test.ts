import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';
import { expect, onTestFinished } from 'vitest';
import { docker, PRINT_ID, useCommands } from '../support/commands.js';
import { containerTest as test } from '../support/engine.js';

const box = useCommands();

const removeAfter = (image) =>
  onTestFinished(() => void execFileSync('docker', ['rmi', '--force', image], { stdio: 'ignore' }));

async function compile(source, ...flags) {
  const { files, stderr } = await box.sandbox.exec({
    command: 'gcc',
    args: [...flags, '-o', 'out', 'in.c'],
    files: { 'in.c': source },
    outputs: ['out'],
  });
  expect(stderr).toBe('');
  return Buffer.from(files.out);
}

/** A file system with one static program, which runs its arguments or else prints its variables. */
async function bareSystem() {
  const source = `#include <stdio.h>\n#include <unistd.h>
    int main(int n, char **v, char **e) { if (n > 1) return execvp(v[1], v + 1); while (*e) puts(*e++); }`;
  const tar = pack();
  tar.entry({ name: 'opt/show', mode: 0o755 }, await compile(source, '-static'));
  tar.finalize();
  return buffer(tar);
}

test('an image with no libc, shell or Node works, tools included', async () => {
  const image = 'hardwall-test-bare';
  execFileSync('docker', ['import', '--change', 'ENV PATH=/opt WORD=hello', '-', image], { input: await bareSystem() });
  removeAfter(image);
  await using sandbox = box.create();
  await using workspace = await sandbox.workspace({ image });
  expect((await workspace.exec({ command: 'show' })).stdout).toContain('WORD=hello\n');
  expect(
    (await workspace.exec({ command: 'show', args: ['hardwall-tool', 'one'], tools: { one: () => 1 } })).stdout,
  ).toBe('1\n');
});

test('sandboxes that first use an image at once all find localhost, with networking disabled', async () => {
  const image = 'hardwall-test-fresh';
  execFileSync('docker', ['build', '--quiet', '--tag', image, '-'], {
    input: `FROM ${box.image}\nENV FRESH=${Date.now()}`,
  });
  removeAfter(image);
  const use = async () => {
    await using sandbox = box.create({ pool: { containers: 1 } });
    await using workspace = await sandbox.workspace({ image });
    const code = `${PRINT_ID}; getent ahosts localhost | grep -v ::1`;
    const [id, address] = (await workspace.exec({ language: 'shell', code })).stdout.split(/\s/);
    return [address, await docker('inspect', '--format', '{{.Config.NetworkDisabled}}', id)];
  };
  expect(await Promise.all([use(), use()])).toEqual(Array(2).fill(['127.0.0.1', 'true']));
});

test("an image's settings neither weaken the wall nor reach the runner", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'hardwall-image-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const library =
    '#include <unistd.h>\n__attribute__((constructor)) static void f(void) { if (getpid() == 1) _exit(66); }';
  writeFileSync(join(folder, 'stop.so'), await compile(library, '-shared', '-fPIC'));
  const dockerfile = `FROM ${box.image}
    COPY stop.so /
    RUN mkdir -m 777 /data /workspace /etc/open && echo kept > /data/f && echo 'app:x:50000:50000::/:' >> /etc/passwd && echo 'extra:x:77:app' >> /etc/group && echo /stop.so > /etc/ld.so.preload
    ENV LD_PRELOAD=/stop.so NODE_OPTIONS=--require=/absent
    VOLUME /data /workspace /tmp /etc/absent
    USER root
    WORKDIR /data
    HEALTHCHECK --interval=1s CMD touch /tmp/checked
    ENTRYPOINT ["false"]
    CMD ["--absent"]`;
  writeFileSync(join(folder, 'Dockerfile'), dockerfile);
  const image = 'hardwall-test-meddling';
  await docker('build', '--network', 'none', '--tag', image, folder);
  removeAfter(image);

  await using sandbox = box.create();
  const code =
    'sleep 1.3; id -G; pwd; echo $LD_PRELOAD $NODE_OPTIONS; cat /data/f; for d in /data /etc/open /etc/absent; do touch $d/new && echo $d; done; getent passwd app; stat -fc %T . /tmp; ls /tmp/checked';
  const result = await sandbox.exec({ image, language: 'shell', code });
  expect(result.stdout).toBe(
    '50000\n/workspace\n/stop.so --require=/absent\nkept\napp:x:50000:50000::/:\ntmpfs\ntmpfs\n',
  );
  expect(result.stderr).toContain('Read-only file system');

  if (!(await docker('info', '--format', '{{json .Runtimes}}')).includes('"runsc"')) return;
  await using gvisor = box.create({ docker: { runtime: 'runsc' }, pool: { containers: 1 } });
  expect(await gvisor.exec({ image, command: 'cat', args: ['/etc/ld.so.preload'] })).toMatchObject({
    status: 'ok',
    stdout: '',
  });
});

/** A registry on loopback with one image. */
async function registry(layer) {
  const blobs = new Map();
  const store = (mediaType, bytes) => {
    const digest = `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
    blobs.set(digest, bytes);
    return { mediaType: `application/vnd.docker.${mediaType}`, digest, size: bytes.length };
  };
  const config = {
    os: 'linux',
    architecture: await docker('version', '--format', '{{.Server.Arch}}'),
    rootfs: { type: 'layers', diff_ids: [store('', layer).digest] },
  };
  const mediaType = 'application/vnd.docker.distribution.manifest.v2+json';
  const manifest = JSON.stringify({
    schemaVersion: 2,
    mediaType,
    config: store('container.image.v1+json', Buffer.from(JSON.stringify(config))),
    layers: [store('image.rootfs.diff.tar.gzip', gzipSync(layer))],
  });
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    const body =
      url === '/v2/' ? '{}' : url.startsWith('/v2/bare/manifests/') ? manifest : blobs.get(url.split('/').at(-1));
    response.writeHead(body ? 200 : 404, { 'content-type': mediaType, 'content-length': body?.length ?? 0 }).end(body);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return { host: `127.0.0.1:${server.address().port}`, requests };
}

test("an image that is not a preset's is pulled only when docker.pull says so", async () => {
  const { host, requests } = await registry(await bareSystem());
  const request = { image: `${host}/bare`, command: '/opt/show' };
  await using usual = box.create({ docker: { pull: undefined } });
  await expect(usual.exec(request)).rejects.toMatchObject({
    code: 'IMAGE_MISSING',
    message: expect.stringContaining(`docker pull ${request.image}`),
  });
  expect(requests).toEqual([]);

  removeAfter(request.image);
  await using pulling = box.create({ docker: { pull: true } });
  expect((await pulling.exec(request)).status).toBe('ok');
  await expect(pulling.exec({ ...request, image: `${host}/absent` })).rejects.toThrow(
    /IMAGE_MISSING.*could not be pulled/,
  );
});

test('`images` chooses the image of a language, and a missing one does not hold up the others', async () => {
  await using sandbox = box.create({ exec: {}, images: { py: box.image, lua: 'hardwall-test-absent' } });
  await expect(sandbox.exec({ language: 'lua', code: '' })).rejects.toThrow(/IMAGE_MISSING.*hardwall-test-absent/);
  expect((await sandbox.exec({ language: 'python', code: 'print(1)' })).stdout).toBe('1\n');
});
