// Measures what abusive tenants cost ten ordinary ones, on loopback. It fails if an answer is lost or crossed.
//   node scripts/daemon/fairness.mjs [SECONDS] [KIND…]     Each kind runs alone, and then all run together.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { connect } from 'hardwall/client';

const [seconds = '15', ...chosen] = process.argv.slice(2);
const kinds =
  chosen.length > 0 ? chosen : ['queue', 'frozen', 'bodies', 'parsed', 'answers', 'uploads', 'sparse', 'schema'];
const ORDINARY = Array.from({ length: 10 }, (_, index) => `ordinary-${index}`);
const PAUSE_MS = 200;
const LOST_AFTER_MS = 30_000;
/** Each ordinary tenant can keep a worker, and four are left for the others to fill. */
const WORKERS = ORDINARY.length + 4;

/** @type {(path: string, ...args: string[]) => import('node:child_process').ChildProcessByStdio<import('node:stream').Writable, import('node:stream').Readable, null>} */
const start = (path, ...args) =>
  spawn(process.execPath, [fileURLToPath(new URL(path, import.meta.url)), ...args], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
/** @param {string} name */
const keyOf = (name) => `${name}-0123456789abcdef`;

/** @param {string} folder */
async function startDaemon(folder) {
  const keys = Object.fromEntries([...ORDINARY, ...kinds].map((name) => [name, keyOf(name)]));
  const config = { keys, pool: { isolates: WORKERS }, drainMs: 0, store: join(folder, 'store') };
  writeFileSync(join(folder, 'config.json'), JSON.stringify(config));
  const child = start(
    '../../dist/cli.js',
    'serve',
    '--port=0',
    '--trust=semi-trusted',
    `--config=${folder}/config.json`,
  );
  const [line] = await once(createInterface(child.stdout), 'line');
  // Nobody reads the rest of its log.
  child.stdout.pause();
  return { child, url: String(JSON.parse(line).url) };
}

/** @param {string[]} abusers */
async function measure(abusers) {
  const folder = mkdtempSync(join(tmpdir(), 'hardwall-fairness-'));
  const { child, url } = await startDaemon(folder);
  const clients = await Promise.all(ORDINARY.map((name) => connect(url, { apiKey: keyOf(name) })));
  for (let round = 0; round < 3; round++) await Promise.all(clients.map((client) => client.run('1')));
  const others = abusers.map((kind) => start('abusers.mjs', kind, url, keyOf(kind)));

  /** @type {number[]} */
  const times = [];
  const tally = { lost: 0, crossed: 0 };
  const end = performance.now() + Number(seconds) * 1000;
  await Promise.all(
    clients.map(async (client, index) => {
      await sleep((index * PAUSE_MS) / clients.length);
      for (let count = 0; performance.now() < end; count++, await sleep(PAUSE_MS)) {
        const options = { input: count, tools: { who: () => index }, signal: AbortSignal.timeout(LOST_AFTER_MS) };
        const since = performance.now();
        const result = await client.run('`${await who()}/${input}`', options).catch(() => undefined);
        times.push(performance.now() - since);
        if (result?.status !== 'ok') tally.lost++;
        else if (result.value !== `${index}/${count}`) tally.crossed++;
      }
    }),
  );

  const status = process.platform === 'linux' ? readFileSync(`/proc/${child.pid}/status`, 'utf8') : '';
  const peakMib = Math.round(Number(/VmHWM:\s+(\d+)/.exec(status)?.[1]) / 1024);
  const failed = abusers.filter((_, index) => others[index]?.exitCode !== null);
  await Promise.all(clients.map((client) => client.close()));
  await Promise.all([...others, child].map((each) => each.kill() && once(each, 'exit')));
  rmSync(folder, { recursive: true });
  if (failed.length > 0) throw new Error(`These abusers ended early: ${failed.join(', ')}.`);
  times.sort((a, b) => a - b);
  /** @param {number} share */
  const rank = (share) => times[Math.ceil(share * times.length) - 1] ?? NaN;
  return { runs: times.length, p50: rank(0.5), p99: rank(0.99), slowest: rank(1), peakMib, ...tally };
}

console.log("| Beside | Runs | p50 | p99 | Slowest | p99 to alone | Daemon's peak MiB | Lost | Crossed |");
console.log(`|${' --- |'.repeat(9)}`);
let alone;
for (const abusers of [[], ...kinds.map((kind) => [kind]), ...(kinds.length > 1 ? [kinds] : [])]) {
  const { runs, p50, p99, slowest, peakMib, lost, crossed } = await measure(abusers);
  const name = abusers.length > 1 ? 'All of them' : (abusers[0] ?? 'Nobody');
  const ratio = `${(p99 / (alone ??= p99)).toFixed(1)} ×`;
  const cells = [name, runs, ...[p50, p99, slowest].map((ms) => ms.toFixed(0)), ratio, peakMib, lost, crossed];
  console.log(`| ${cells.join(' | ')} |`);
  if (lost + crossed > 0) process.exitCode = 1;
}
