// Drives examples/next-chat in a real browser, and kills its server between the question and the answer.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempDisposableSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { env, freePort, installApp, installed, next, startServer, WAIT_MS } from './server.mjs';

const EMAIL = 'email: Sorry about order 17.';
const REFUND = 'refund: 500 cents for order 17';

const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
assert(executablePath, 'This test needs Chromium. Put `chromium` on the PATH, or name a browser in CHROMIUM.');
const { chromium } = createRequire(join(installed, 'package.json'))('playwright-core');

using app = mkdtempDisposableSync(join(installed, 'chat-'));
installApp('examples/next-chat', app.path);
execFileSync(process.execPath, [next, 'build'], { cwd: app.path, env, stdio: 'inherit' });

const port = await freePort();
const url = `http://127.0.0.1:${port}`;
const effects = () => readFileSync(join(app.path, 'data/effects.log'), 'utf8').trim().split('\n');

async function serve() {
  const server = startServer(app.path, [next, 'start', '--hostname', '127.0.0.1'], port);
  for (const end = Date.now() + WAIT_MS; Date.now() < end && server.child.exitCode === null; await sleep(300)) {
    if (await fetch(url).catch(() => undefined)) return server;
  }
  await server.stop();
  throw new Error('The server did not answer.');
}

await using first = await serve();
await using browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
const page = await browser.newPage();
page.setDefaultTimeout(WAIT_MS);
/** @param {string} name */
const button = (name) => page.getByRole('button', { name });

await page.goto(url, { waitUntil: 'networkidle' });
await button('Send').click();
await button('Approve').waitFor();
assert.match(await page.getByRole('group', { name: 'refund' }).innerText(), /\{"order":17,"cents":500\}/);
assert.deepEqual(effects(), [EMAIL]);

await first.stop('SIGKILL');
await using second = await serve();
assert.notEqual(second.child.pid, first.child.pid);

await button('Approve').click();
await page.getByText('Order 17 is refunded.').waitFor();
assert.deepEqual(effects(), [EMAIL, REFUND]);
console.log('ok: Approve resumed the program in a new server, and the email was not sent again');

await button('Send').click();
await button('Deny').click();
await page.getByText('These calls were refused: refund').waitFor();
assert.deepEqual(effects(), [EMAIL, REFUND, EMAIL]);
console.log('ok: Deny refused the refund');
