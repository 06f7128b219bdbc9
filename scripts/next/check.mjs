// Builds and serves the app in ./app with the real Next.js. The first argument is a folder in which Next.js is installed.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempDisposableSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { testImage } from '../presets/test-image.mjs';
import { env, freePort, installApp, installed, next, startServer, WAIT_MS } from './server.mjs';

const EDITS = 5;
const TYPESCRIPT = 'const url: URL = new URL("https://example.invalid/42"); Number(url.pathname.slice(1))';

/**
 * @param {string} cwd
 * @param {string[]} args
 */
async function serve(cwd, args) {
  const port = await freePort();
  const { child, stop } = startServer(cwd, args, port);
  return {
    /**
     * Posts until the server is up and has compiled this edit.
     * @param {object} body
     * @returns {Promise<Record<string, unknown>>}
     */
    async post(body, edit = 0) {
      for (const end = Date.now() + WAIT_MS; Date.now() < end && child.exitCode === null; await sleep(300)) {
        const request = { method: 'POST', body: JSON.stringify(body) };
        const response = await fetch(`http://127.0.0.1:${port}/run`, request).catch(() => undefined);
        if (!response) continue;
        assert(response.ok, `The server answered ${response.status}.`);
        const reply = /** @type {Record<string, unknown>} */ (await response.json());
        assert.equal(reply.error, undefined);
        if (reply.edit === edit) return reply;
      }
      throw new Error('The server did not answer.');
    },
    [Symbol.asyncDispose]: () => stop(),
  };
}

/** @type {(app: string, bundler: string) => Promise<void>} */
async function checkStandalone(app, bundler) {
  execFileSync(process.execPath, [next, 'build', `--${bundler}`], { cwd: app, env, stdio: 'inherit' });
  using elsewhere = mkdtempDisposableSync(join(tmpdir(), 'hardwall-standalone-'));
  cpSync(join(app, '.next/standalone'), elsewhere.path, { recursive: true, verbatimSymlinks: true });
  // Next.js keeps the app's place below the outermost folder that has a lockfile.
  const { relativeAppDir } = JSON.parse(readFileSync(join(app, '.next/required-server-files.json'), 'utf8'));
  rmSync(join(app, '.next'), { recursive: true });
  await using server = await serve(elsewhere.path, [join(relativeAppDir, 'server.js')]);
  for (const [trust, tier] of Object.entries({ 'semi-trusted': 'isolate', untrusted: 'container' })) {
    assert.partialDeepStrictEqual(await server.post({ code: TYPESCRIPT, options: { trust } }), { tier, value: 42 });
  }
  const command = { language: 'python', code: 'print(6 * 7)', image: await testImage() };
  assert.equal((await server.post({ command })).stdout, '42\n');
  // Hardwall depends on this package, so the folder has it.
  const withPackage = { code: 'import ip from "ipaddr.js"; ip.isValid("::1")', options: { packages: ['ipaddr.js'] } };
  assert.equal((await server.post(withPackage)).value, true);
  console.log(`ok: a standalone build by ${bundler} ran TypeScript on both tiers, a command and a package`);
}

/** @param {unknown} pid */
const workersOf = (pid) =>
  execFileSync('ps', ['-A', '-ww', '-o', 'ppid=,args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => parseInt(line) === pid && line.includes('main.cjs')).length;

/**
 * Returns the number of workers after each edit of the route and of the module that makes the sandbox.
 * @type {(app: string, sandboxSource: string) => Promise<number[]>}
 */
async function workersUnderEdits(app, sandboxSource) {
  const route = readFileSync(join(import.meta.dirname, 'app/app/run/route.js'), 'utf8');
  /** @param {number} edit */
  const write = (edit) => {
    writeFileSync(join(app, 'lib/sandbox.js'), `${sandboxSource}\nexport const edit = ${edit};\n`);
    writeFileSync(
      join(app, 'app/run/route.js'),
      route.replace('{ sandbox }', '{ sandbox, edit }').replace('edit: 0', 'edit'),
    );
  };
  write(0);
  await using server = await serve(app, [next, 'dev', '--hostname', '127.0.0.1']);
  const counts = [];
  for (let edit = 0; edit <= EDITS; edit++) {
    write(edit);
    counts.push(workersOf((await server.post({ code: '1' }, edit)).pid));
  }
  return counts;
}

/** @param {string} app */
async function checkDevelopment(app) {
  const documented = readFileSync(join(import.meta.dirname, 'app/lib/sandbox.js'), 'utf8');
  const kept = await workersUnderEdits(app, documented);
  const remade = await workersUnderEdits(app, documented.replace('??=', '='));
  console.log(`workers after each edit: ${kept.join(' ')}; with a sandbox for each load: ${remade.join(' ')}`);
  assert(Math.min(...kept) > 0 && Math.max(...kept) <= 2, 'Workers piled up.');
  assert(Math.max(...remade) > EDITS, 'The edits did not reload the module, so they prove nothing.');
  console.log('ok: under next dev, edits start no more workers');
}

using app = mkdtempDisposableSync(join(installed, 'app-'));
installApp(join(import.meta.dirname, 'app'), app.path);
for (const bundler of ['turbopack', 'webpack']) await checkStandalone(app.path, bundler);
await checkDevelopment(app.path);
