import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../../test/support/scratch.js';
import { connect } from '../../src/connect/connect.js';
import { parseEndpoint } from '../../src/connect/endpoint.js';
import { placesToTry } from '../../src/connect/places.js';
import { fakeEngine } from '../fake-engine.js';

/** Searches for an engine as a user with this home folder would, but skips the machine's own sockets. */
function find(home, env = {}, host = undefined) {
  const places = placesToTry(host, { home, platform: 'linux', env: { XDG_RUNTIME_DIR: join(home, 'run'), ...env } });
  return connect(places.filter(({ name }) => !['/var/run/docker.sock', '/run/podman/podman.sock'].includes(name)));
}

function addContext(home, name, Host) {
  const folder = join(home, '.docker/contexts/meta', createHash('sha256').update(name).digest('hex'));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'meta.json'), JSON.stringify({ Name: name, Endpoints: { docker: { Host } } }));
}

test('the option beats DOCKER_HOST, which beats DOCKER_CONTEXT, the current context and the usual sockets', async () => {
  const home = scratchFolder();
  const [option, variable, chosen, current, usual] = ['a', 'b', 'c', 'd', '.docker/run/docker.sock'].map((name) =>
    join(home, name),
  );
  for (const path of [option, variable, chosen, current, usual]) await fakeEngine(path);
  const found = async (...args) => (await find(home, ...args)).endpoint.path;

  expect(await found()).toBe(usual);
  addContext(home, 'chosen', `unix://${chosen}`);
  addContext(home, 'current', `unix://${current}`);
  writeFileSync(join(home, '.docker/config.json'), '\uFEFF{\r\n"currentContext": "current"\r\n}\r\n');
  expect(await found()).toBe(current);
  expect(await found({ DOCKER_CONTEXT: 'default' })).toBe(usual);
  expect(await found({ DOCKER_CONTEXT: 'chosen' })).toBe(chosen);
  const env = { DOCKER_CONTEXT: 'chosen', DOCKER_HOST: `unix://${variable}` };
  expect(await found(env)).toBe(variable);
  expect(await found(env, `unix://${option}`)).toBe(option);
});

test.for([
  ['Docker Desktop for macOS', '.docker/run/docker.sock'],
  ['Docker Desktop for Linux', '.docker/desktop/docker.sock'],
  ['Colima', '.colima/default/docker.sock'],
  ['OrbStack', '.orbstack/run/docker.sock'],
  ['rootless Docker', 'run/docker.sock'],
])('the socket of %s is found', async ([, socket]) => {
  const home = scratchFolder();
  await fakeEngine(join(home, socket));
  expect((await find(home)).endpoint).toEqual({ kind: 'socket', path: join(home, socket) });
});

test("Podman is found at an ordinary user's socket and known by its name, unless it is too old", async () => {
  const getuid = vi.spyOn(process, 'getuid').mockReturnValue(1000);
  onTestFinished(() => getuid.mockRestore());
  const home = scratchFolder();
  let Version = '5.4.2';
  const Components = [{ Name: 'Podman Engine' }];
  await fakeEngine(join(home, 'run/podman/podman.sock'), () => ({ ApiVersion: '1.41', Version, Components }));
  expect((await find(home)).podman).toBe(true);
  Version = '4.9.3';
  await expect(find(home)).rejects.toThrow(/podman\.sock +too old: Podman 4\.9\.3/);
});

test('an engine that drops one connection, as an idle Podman does, is asked again', async () => {
  const home = scratchFolder();
  const server = await fakeEngine(join(home, 'run/docker.sock'));
  server.once('connection', (socket) => socket.destroy());
  expect((await find(home)).apiVersion).toBe('v1.41');
});

test('an address that was given is final, though another engine would answer', async () => {
  const home = scratchFolder();
  await fakeEngine(join(home, 'run/docker.sock'));
  const dead = `unix://${home}/dead.sock`;
  await expect(find(home, { DOCKER_HOST: dead })).rejects.toThrow(`DOCKER_HOST ${dead}   no such socket`);
  await expect(find(home, {}, dead)).rejects.toThrow(`docker.host ${dead}   no such socket`);
  await expect(find(home, {}, 'ftp://somewhere')).rejects.toThrow('not an address like unix:///path');
});

test('with no engine, the error lists every place and why it failed', async () => {
  const home = scratchFolder();
  await fakeEngine(join(home, 'run/docker.sock'), () => 'a web page');
  await fakeEngine(join(home, '.orbstack/run/docker.sock'), () => ({ ApiVersion: '1.40' }));
  const error = await find(home, { DOCKER_CONTEXT: 'gone' }).catch((error) => error);
  expect(error).toMatchObject({ code: 'DOCKER_UNAVAILABLE', retryable: true });
  expect(error.message).toMatch(/DOCKER_HOST +not set\n +context "gone" +no such context\n/);
  expect(error.message).toMatch(/\.colima\/default\/docker.sock +no such socket/);
  expect(error.message).toMatch(/\.orbstack\/run\/docker.sock +too old: API 1.40/);
  expect(error.message).toMatch(/run\/docker.sock +answered, but not as a Docker engine\nStart Docker/);
});

test('a damaged config.json is named', async () => {
  const home = scratchFolder();
  writeFileSync(join(home, 'config.json'), '{ oops');
  await expect(find(home, { DOCKER_CONFIG: home })).rejects.toThrow(/config\.json +unreadable/);
});

test.for([
  ['1.41', '1.12', '/v1.41/info'],
  ['1.52', '1.44', '/v1.44/info'],
  ['1.60', '1.50', '/v1.50/info'],
])('an engine of API %s, back to %s, is asked for %s', async ([ApiVersion, MinAPIVersion, expected]) => {
  const socket = join(scratchFolder(), 'sock');
  await fakeEngine(socket, (url) => ({ ApiVersion, MinAPIVersion, url }));
  const { docker } = await find('/nowhere', {}, socket);
  expect((await docker.info()).url).toBe(expected);
});

test('over TLS, each side checks the other', async () => {
  const [good, wrong] = [scratchFolder(), scratchFolder()];
  for (const cwd of [good, wrong]) {
    const args =
      'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', args.split(' '), { cwd, stdio: 'pipe' });
    copyFileSync(join(cwd, 'cert.pem'), join(cwd, 'ca.pem'));
  }
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => readFileSync(join(good, name)));
  const server = createServer({ key, cert, ca: cert, requestCert: true }, (_, response) =>
    response.end('{"ApiVersion":"1.43"}'),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const env = { DOCKER_HOST: `tcp://127.0.0.1:${server.address().port}`, DOCKER_TLS_VERIFY: '1' };

  expect((await find(good, { ...env, DOCKER_CERT_PATH: good })).apiVersion).toBe('v1.43');
  await expect(find(good, { ...env, DOCKER_CERT_PATH: wrong })).rejects.toThrow(/certificate/);
});

test.for([
  [' UNIX:///a b/docker.sock\r\n', { kind: 'socket', path: '/a b/docker.sock' }],
  ['npipe:////./pipe/docker_engine', { kind: 'socket', path: '//./pipe/docker_engine' }],
  ['engine.test', { kind: 'tcp', host: 'engine.test', port: 2375 }],
  ['tcp://[::1]:99', { kind: 'tcp', host: '::1', port: 99 }],
  ['ssh://me@engine.test:2222', { kind: 'ssh', args: ['-l', 'me', '-p', '2222', '--', 'engine.test'] }],
  ['ssh://-oProxyCommand=x', { kind: 'ssh', args: ['--', '-oProxyCommand=x'] }],
])('the address %j is read', ([address, endpoint]) => {
  expect(parseEndpoint(address)).toEqual(endpoint);
});

test.for([
  { DOCKER_HOST: 'tcp://[not an address' },
  { DOCKER_HOST: 'tcp://engine.invalid', DOCKER_CERT_PATH: '/absent' },
])('variables that were not chosen do not get in the way: %j', async (env) => {
  const path = join(scratchFolder(), 'engine');
  await fakeEngine(path);
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  expect((await find('', env, path)).endpoint.path).toBe(path);
  expect(process.env).toMatchObject(env);
});
