// Ordinary programs, unchanged and with no flags, against servers on loopback. It needs an image of its own.

import { execFileSync, spawn } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished } from 'vitest';
import { buildImage } from '../../scripts/presets/test-image.mjs';
import { containerTest as test, hasEngine } from '../support/engine.js';
import { origin, SECRET } from '../support/network.js';
import { leakChecked } from '../support/sandbox.js';
import { scratchFolder } from '../support/scratch.js';

const NPM = join(dirname(realpathSync(process.execPath)), '../lib/node_modules/npm');
const BASIC = `Basic ${Buffer.from(`user:${SECRET}`).toString('base64')}`;
let image;

beforeAll(async () => {
  const apt = ['curl', 'git', 'python3-pip', 'python3-requests'];
  if (hasEngine) image = await buildImage('shell', 'python', 'javascript', '--apt', ...apt);
}, 20 * 60_000);

/** Writes the files into a new folder, and runs a script there. */
function prepare(files, script) {
  const cwd = scratchFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
  execFileSync('sh', ['-ec', script], { cwd, stdio: 'pipe' });
  return cwd;
}

const guarded = (wanted, answer) => (request, response) =>
  request.headers.authorization === wanted
    ? answer(request, response)
    : response.writeHead(401, { 'www-authenticate': 'Basic realm="test"' }).end();

/** Serves the repositories in a folder with git's own CGI program. */
const gitServer = (folder) => (request, response) => {
  const { pathname, search } = new URL(request.url, 'http://server');
  const env = {
    PATH: process.env.PATH,
    GIT_PROJECT_ROOT: folder,
    GIT_HTTP_EXPORT_ALL: '1',
    REMOTE_USER: 'user',
    PATH_INFO: pathname,
    QUERY_STRING: search.slice(1),
    REQUEST_METHOD: request.method,
    CONTENT_TYPE: request.headers['content-type'],
    HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
    GIT_PROTOCOL: request.headers['git-protocol'],
  };
  const child = spawn('git', ['http-backend'], { env });
  request.pipe(child.stdin.on('error', () => {}));
  void child.stdout.toArray().then((chunks) => {
    const output = Buffer.concat(chunks);
    const end = output.indexOf('\r\n\r\n');
    const lines = output.toString('latin1', 0, end).split('\r\n');
    response
      .writeHead(
        200,
        lines.flatMap((line) => line.split(': ')),
      )
      .end(output.subarray(end + 4));
  });
};

describe.for([
  ['local', false],
  ['through a daemon', true],
])('%s', { timeout: 180_000 }, ([, remote]) => {
  async function open(secure, ...others) {
    const sandbox = leakChecked({ exec: { image }, docker: { pull: false } }, remote);
    onTestFinished(() => sandbox.close());
    const allow = [secure, ...others].map(({ url }) => url);
    const secrets = { TOKEN: { value: SECRET, origins: [secure.url] } };
    const workspace = await sandbox.workspace({ network: { allow, secrets } });
    async function sh(code) {
      const result = await workspace.exec({ language: 'shell', code: `set -e\n${code}` });
      expect(result.status, result.stderr).toBe('ok');
      expect(result.calls.map(({ outcome }) => outcome)).not.toContain('unknown');
      return result.stdout;
    }
    return { workspace, sh };
  }

  test("curl, urllib, requests and Node's fetch", async () => {
    const answer = (request, response) => response.end(`${request.headers.authorization === SECRET}\n`);
    const secure = await origin(answer);
    const byAddress = await origin(answer, { host: '127.0.0.1' });
    const plain = await origin(answer, { secure: false });
    const refused = await origin(answer);
    const { sh } = await open(secure, byAddress, plain);
    const programs = [
      'curl -sS -H "authorization: $TOKEN" $url',
      `python3 -c "import sys, urllib.request as u, urllib.error as e
try: sys.stdout.buffer.write(u.urlopen(u.Request('$url', headers={'authorization': '$TOKEN'})).read())
except e.HTTPError as error: print(error.reason)"`,
      `python3 -c "import requests; print(requests.get('$url', headers={'authorization': '$TOKEN'}).text, end='')"`,
      `node -e "fetch('$url', { headers: { authorization: '$TOKEN' } }).then(async (r) => process.stdout.write(await r.text()))"`,
    ];
    const urls = [secure, byAddress, plain, refused].map(({ url }) => url).join(' ');
    for (const program of programs) {
      const lines = (await sh(`for url in ${urls}; do ${program}; done`)).trim().split('\n');
      expect(lines, program).toEqual([
        'true',
        'false',
        'false',
        expect.stringContaining(`${refused.url} is not allowed`),
      ]);
    }
    expect(refused.requests).toEqual([]);
  });

  test('curl sends and receives more than its container could hold', async () => {
    const block = randomBytes(2 ** 20);
    const server = await origin(async (request, response) => {
      const hash = createHash('sha256');
      for await (const chunk of request) hash.update(chunk);
      if (request.method === 'PUT') return response.end(`${hash.digest('hex')}  -\n`);
      for (let count = 0; count < 150; count++) await new Promise((done) => response.write(block, done));
      response.end();
    });
    await using sandbox = leakChecked({ exec: { image }, docker: { pull: false } }, remote);
    const { status, stdout } = await sandbox.exec({
      language: 'shell',
      code: `curl -sS ${server.url} | curl -sS -T - ${server.url}/file`,
      network: { allow: [server.url] },
      limits: { memoryMb: 48, timeoutMs: 150_000 },
    });
    const wanted = Array.from({ length: 150 }).reduce((hash) => hash.update(block), createHash('sha256'));
    expect([status, stdout]).toEqual(['ok', `${wanted.digest('hex')}  -\n`]);
  });

  test('git clones and pushes with a token', async () => {
    const commit = 'git add . && git -c user.name=test -c user.email=test@example.com commit -qm';
    const folder = prepare(
      { 'work/hello.txt': 'cloned\n' },
      `cd work && git init -q && ${commit} first && git clone -q --bare . ../repo.git`,
    );
    const server = await origin(guarded(BASIC, gitServer(folder)));
    const { sh } = await open(server);
    const output = await sh(`git clone -q https://user:$TOKEN@${server.host}/repo.git && cd repo && cat hello.txt
      head -c 3000000 /dev/urandom > large && ${commit} second && git push -q`);
    expect(output).toBe('cloned\n');
    expect(String(execFileSync('git', ['-C', join(folder, 'repo.git'), 'log', '--format=%s']))).toBe('second\nfirst\n');
  });

  test('pip installs from an index', async () => {
    const wheel = 'greet-1.0-py3-none-any.whl';
    const files = {
      'greet.py': 'WORD = "installed"',
      'greet-1.0.dist-info/METADATA': 'Metadata-Version: 2.1\nName: greet\nVersion: 1.0\n',
      'greet-1.0.dist-info/WHEEL': 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
      'greet-1.0.dist-info/RECORD': '',
    };
    const folder = prepare(files, `python3 -m zipfile -c ${wheel} greet.py greet-1.0.dist-info`);
    const index = ({ url }, response) =>
      url.endsWith('.whl')
        ? response.end(readFileSync(join(folder, wheel)))
        : response.writeHead(200, { 'content-type': 'text/html' }).end(`<a href="/${wheel}">${wheel}</a>`);
    const server = await origin(guarded(BASIC, index));
    const { sh } = await open(server);
    const output = await sh(`export PIP_INDEX_URL=https://user:$TOKEN@${server.host}/simple
      pip install greet >&2; python3 -c 'import greet; print(greet.WORD)'`);
    expect(output).toBe('installed\n');
  });

  test('npm installs from a registry', async () => {
    const manifest = { name: 'greet', version: '1.0.0' };
    const files = {
      'package/package.json': JSON.stringify(manifest),
      'package/index.js': 'exports.word = "installed"',
    };
    const tarball = readFileSync(join(prepare(files, 'tar czf greet.tgz package'), 'greet.tgz'));
    const registry = ({ url }, response) => {
      if (url.endsWith('.tgz')) return response.end(tarball);
      if (url !== '/greet') return response.writeHead(404).end();
      const integrity = `sha512-${createHash('sha512').update(tarball).digest('base64')}`;
      const versions = { '1.0.0': { ...manifest, dist: { tarball: `${server.url}/greet.tgz`, integrity } } };
      response.end(JSON.stringify({ name: 'greet', 'dist-tags': { latest: '1.0.0' }, versions }));
    };
    const server = await origin(guarded(`Bearer ${SECRET}`, registry));
    const { workspace, sh } = await open(server);
    await workspace.copyIn(NPM, { to: 'npm' });
    await workspace.writeFile('app/.npmrc', `registry=${server.url}\n//${server.host}/:_authToken=\${TOKEN}\n`);
    const output = await sh(`cd app; echo {} > package.json
      node ../npm/bin/npm-cli.js install greet >&2; node -p "require('greet').word"`);
    expect(output).toBe('installed\n');
  });
});
