// A load test with two daemons on loopback and many clients. One daemon is killed halfway through, and every call must
// still end in its own answer or in a rejection.
//
// Usage: node scripts/daemon/load.mjs [CLIENTS] [CALLS_EACH]

import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { connect, HardwallError } from 'hardwall/client';
import { asError } from '../error.mjs';

const [clients = 200, callsEach = 25] = process.argv.slice(2).map(Number);
if (![clients, callsEach].every((count) => Number.isInteger(count) && count >= 2 && count <= 500)) {
  console.error('Usage: node scripts/daemon/load.mjs [CLIENTS] [CALLS_EACH], each from 2 to 500');
  process.exit(2);
}
/** A call that has not ended after this long counts as lost. */
const LOST_AFTER_MS = 120_000;
const PROGRAM = 'console.log(input); return { input, stamp: await stamp(input) }';
const apiKey = randomUUID();
const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

async function startDaemon() {
  const child = spawn(process.execPath, [cli, 'serve', '--port', '0', '--trust', 'semi-trusted'], {
    env: { ...process.env, HARDWALL_API_KEY: apiKey },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.on('exit', () => child.kill('SIGKILL'));
  const [line] = await once(createInterface({ input: child.stdout }), 'line');
  return { child, url: JSON.parse(line).url };
}

const [daemonToKill, survivor] = await Promise.all([startDaemon(), startDaemon()]);
/**
 * `crossed` counts calls that saw another call's data. `unrecorded` counts rejected calls whose tool had run, but whose
 * error hid that or invited a retry.
 */
const tally = { calls: clients * callsEach, answered: 0, rejected: 0, lost: 0, crossed: 0, unrecorded: 0 };
/** @type {Record<string, number>} */
const codes = {};
/** @type {number[]} */
const times = [];

/**
 * Connects one client, and returns a function that makes all its calls.
 * @param {number} number
 */
async function runClient(number) {
  const secret = randomUUID();
  const stamped = new Set();
  const tools = {
    /** @param {string} nonce */
    stamp(nonce) {
      stamped.add(nonce);
      return `${secret}:${nonce}`;
    },
  };
  const daemon = number % 2 ? daemonToKill : survivor;
  let sandbox = await connect(daemon.url, { apiKey, tools });
  return async () => {
    for (let call = 0; call < callsEach; call++) {
      const nonce = `${number}/${call}`;
      const since = performance.now();
      const running = sandbox.run(PROGRAM, { input: nonce }).catch(asError);
      const end = await Promise.race([running, sleep(LOST_AFTER_MS, undefined, { ref: false })]);
      if (end === undefined) tally.lost++;
      else if (end instanceof Error) {
        // Only a client of the killed daemon may be refused, and it then moves to the other.
        if (!(end instanceof HardwallError) || daemon === survivor) throw end;
        tally.rejected++;
        codes[end.code] = (codes[end.code] ?? 0) + 1;
        if (stamped.has(nonce) && (end.retryable || end.calls?.length !== 1)) tally.unrecorded++;
        await sandbox.close();
        sandbox = await connect(survivor.url, { apiKey, tools });
      } else {
        const value = /** @type {{ input?: string, stamp?: string } | undefined} */ (
          end.status === 'ok' ? end.value : undefined
        );
        const own = value?.input === nonce && value.stamp === `${secret}:${nonce}`;
        tally[own && end.logs.length === 1 && end.logs[0]?.text === nonce ? 'answered' : 'crossed']++;
        times.push(performance.now() - since);
      }
      if (tally.answered >= tally.calls / 2 && !daemonToKill.child.killed) daemonToKill.child.kill('SIGKILL');
    }
    tally.crossed += [...stamped].filter((nonce) => !nonce.startsWith(`${number}/`)).length;
    await sandbox.close();
  };
}

const connected = await Promise.all(Array.from({ length: clients }, (_, number) => runClient(number)));
const began = performance.now();
await Promise.all(connected.map((run) => run()));
const seconds = Number(((performance.now() - began) / 1000).toFixed(1));
survivor.child.kill('SIGTERM');
const [exitCode] = await once(survivor.child, 'exit');

times.sort((a, b) => a - b);
/** @param {number} share */
const percentile = (share) => Math.round(times[Math.floor(times.length * share)] ?? NaN);
console.log(JSON.stringify({ clients, ...tally, codes, seconds, p50Ms: percentile(0.5), p99Ms: percentile(0.99) }));
const allAccountedFor = tally.answered + tally.rejected === tally.calls && tally.crossed + tally.unrecorded === 0;
process.exitCode = allAccountedFor && tally.rejected > 0 && exitCode === 0 ? 0 : 1;
