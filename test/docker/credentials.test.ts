import { chmodSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { inspect } from 'node:util';
import { createSandbox } from 'hardwall';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findLogin } from '../../packages/docker/src/image/credentials.js';
import { cli, folderWith } from '../support/cli.js';
import { containerTest } from '../support/engine.js';
import { privateRegistry } from '../support/registry.js';
import { dockerAt } from './support.js';

const HUB = 'https://index.docker.io/v1/';
const auth = (password) => ({ auth: Buffer.from(`user:${password}`).toString('base64') });

/** Gives this process a Docker folder and some helpers. It returns a function that writes config.json. */
function useDockerConfig() {
  const helpers = {
    'docker-credential-echo': `printf '{"Username":"user","Secret":"%s for %s"}' "$1" "$(cat)"`,
    'docker-credential-password': `echo '{"Username":"user","Secret":"from-helper"}'`,
    'docker-credential-token': `echo '{"Username":"<token>","Secret":"helper-token"}'`,
    'docker-credential-empty': `echo 'credentials not found in native keychain'; exit 1`,
    'docker-credential-broken': `echo hunter2; echo hunter2 >&2`,
  };
  const folder = folderWith(
    Object.fromEntries(Object.entries(helpers).map(([name, code]) => [name, `#!/bin/sh\n${code}\n`])),
  );
  for (const name of Object.keys(helpers)) chmodSync(join(folder.path, name), 0o755);
  vi.stubEnv('DOCKER_CONFIG', folder.path).stubEnv('PATH', folder.path + delimiter + process.env.PATH);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    folder.remove();
  });
  return (config) =>
    writeFileSync(join(folder.path, 'config.json'), typeof config === 'string' ? config : JSON.stringify(config));
}

test("a login is found as Docker finds it, and only for the image's own registry", async () => {
  const save = useDockerConfig();
  expect(await findLogin('python')).toBeUndefined();
  const auths = {
    [HUB]: auth('hub'),
    'https://R.example/v2/': auth('a:b'),
    'r.example:5000': auth('port'),
    localhost: auth('local'),
  };
  for (const [config, image, password] of [
    ...['python:3', 'me/app', 'docker.io/me/app', 'index.docker.io/library/a', 'r.example:5000', 'me/r.example/a'].map(
      (name) => [{ auths }, name, 'hub'],
    ),
    ...['r.example.org/a', 'a.r.example/a', 'r.example:5001/a', 'docker.io.example/a', 'toString/a'].map((name) => [
      { auths },
      name,
      undefined,
    ]),
    [{ auths }, 'r.example/a', 'a:b'],
    [{ auths }, 'r.example:5000/a@sha256:00', 'port'],
    [{ auths }, 'localhost/a', 'local'],
    [`\ufeff{\r\n"auths": { "docker.io": { "username": "user", "password": "plain" } } }`, 'python', 'plain'],
    ['', 'python', undefined],
    [{ auths: { [HUB]: {} } }, 'python', undefined],
    [{ auths, credsStore: 'echo' }, 'python', `get for ${HUB}`],
    [{ credsStore: 'broken', credHelpers: { 'r.example': 'echo' } }, 'r.example/a', 'get for r.example'],
    [{ credHelpers: { 'r.example': 'echo' } }, 'python', undefined],
    [{ auths, credsStore: 'echo', credHelpers: { 'r.example': '' } }, 'r.example/a', 'a:b'],
    [{ auths, credsStore: 'empty' }, 'python', 'hub'],
  ]) {
    save(config);
    expect((await findLogin(image))?.password, `${image} with ${JSON.stringify(config)}`).toBe(password);
  }

  for (const [config, message] of [
    ['{ "auths": hunter2 }', 'is not valid JSON'],
    [{ auths: { [HUB]: { auth: 'hunter2' } } }, 'a damaged login for docker.io'],
    [{ credsStore: 'broken' }, 'docker-credential-broken failed'],
    [{ credsStore: 'absent' }, 'docker-credential-absent is not on the PATH'],
    [{ credsStore: '../hunter2' }, 'invalid name'],
  ]) {
    save(config);
    const error = await findLogin('python').catch((thrown) => thrown);
    expect(error.message).toContain(message);
    expect(inspect(error)).not.toContain('hunter2');
  }
});

test('on Windows a helper is started through the shell', async () => {
  useDockerConfig()({ credsStore: 'echo' });
  vi.stubEnv('comspec', '/bin/sh');
  vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  onTestFinished(() => void vi.restoreAllMocks());
  expect((await findLogin('r.example/a&b'))?.password).toBe('get for r.example');
});

containerTest('pulls and builds log in to a registry, and no secret reaches another one or an error', async () => {
  const save = useDockerConfig();
  const [{ host, seen }, other] = await Promise.all([
    privateRegistry(['pässword?>~', 'saved-token', 'from-helper', 'helper-token']),
    privateRegistry([]),
  ]);
  const docker = await dockerAt();
  onTestFinished(async () => {
    for (const tag of (await docker.listImages()).flatMap(({ RepoTags }) => RepoTags ?? [])) {
      if (tag.startsWith(`${host}/`)) await docker.getImage(tag).remove({ force: true });
    }
  });
  await using sandbox = createSandbox({ docker: { pull: true }, pool: { containers: 1 } });
  /** A container is refused so many CPUs only after its image has been pulled, which spares us starting one. */
  async function pull(image, config) {
    save(config);
    const error = await sandbox.exec({ image, command: 'true', limits: { cpus: 1000 } }).catch((thrown) => thrown);
    return /limits\.cpus: 1000 is more/.test(error.message) ? 'pulled' : inspect(error, { depth: null });
  }

  const auths = { [host]: auth('pässword?>~'), [HUB]: auth('hub') };
  expect(await pull(`${host}/a`, {})).toMatch(/IMAGE_MISSING[^]*If the image is private, run `docker login 127/);
  expect(await pull(`${host}/a`, { auths })).toBe('pulled');
  expect(await pull(`${host}/b`, { auths: { [host]: { ...auth(''), identitytoken: 'saved-token' } } })).toBe('pulled');
  expect(await pull(`${host}/c`, { credsStore: 'password' })).toBe('pulled');
  expect(await pull(`${host}/d`, { credHelpers: { [host]: 'token' } })).toBe('pulled');
  expect(new Set(seen)).toEqual(new Set(['pässword?>~', 'saved-token', 'from-helper', 'helper-token']));

  expect(await pull(`${other.host}/a`, { auths })).toContain('IMAGE_MISSING');
  expect(other.seen).toEqual([]);

  const expired = { auths: { [host]: auth('hunter2') } };
  const refused = await pull(`${host}/e`, expired);
  expect(refused).toMatch(/wrong login \*\*\* \*\*\*[^]*may have expired/);
  expect(refused).not.toMatch(new RegExp(`hunter2|${auth('hunter2').auth}`));
  expect(await pull(`${host}/e`, { credsStore: 'broken' })).toContain(
    'No login was sent, because docker-credential-broken',
  );
  expect(await pull(`${host}/public-a`, expired)).toBe('pulled');
  expect(await pull(`${host}/public-b`, { credsStore: 'absent' })).toBe('pulled');

  save({ auths });
  const built = await cli(['image', 'build', 'shell', '--base', `${host}/base`]);
  expect(built).toMatchObject({ code: 0, stdout: expect.stringMatching(/^hardwall-shell:/) });
  await docker.getImage(built.stdout.trim()).remove();

  // This image has no Node, so the build of the runner image fails, but only at a step that comes after the pull.
  const { stderr } = await cli(['run', '--untrusted', '-'], {
    stdin: '1',
    env: { HARDWALL_NODE_IMAGE: `${host}/node` },
  });
  expect(stderr).toMatch(/runner image could not be built[^]*Step \d/);
});
