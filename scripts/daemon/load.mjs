// Two daemons on loopback and many clients; one daemon is killed halfway. Every call must end in its own answer or in
// a rejection: node scripts/daemon/load.mjs [CLIENTS] [CALLS_EACH]

import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { connect, HardwallError } from 'hardwall/client';

const [clients = 200, callsEach = 25] = process.argv.slice(2).map(Number);
if (![clients, callsEach].every((count) => Number.isInteger(count) && count >= 2 && count <= 500)) {
  console.error('Usage: node scripts/daemon/load.mjs [CLIENTS] [CALLS_EACH], each from 2 to 500');
  process.exit(2);
}
/** A call with no end by then is lost. */
const SILENCE_MS = 120_000;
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

const [doomed, survivor] = await Promise.all([startDaemon(), startDaemon()]);
const tally = { calls: clients * callsEach, answered: 0, rejected: 0, lost: 0, crossed: 0, unrecorded: 0 };
const codes = {};
const times = [];

async function runClient(number) {
  const secret = randomUUID();
  const stamped = new Set();
  const tools = { stamp: (nonce) => (stamped.add(nonce), `${secret}:${nonce}`) };
  const daemon = number % 2 ? doomed : survivor;
  let sandbox = await connect(daemon.url, { apiKey, tools });
  return async () => {
    for (let call = 0; call < callsEach; call++) {
      const nonce = `${number}/${call}`;
      const since = performance.now();
      const running = sandbox.run(PROGRAM, { input: nonce }).catch((error) => error);
      const end = await Promise.race([running, sleep(SILENCE_MS, undefined, { ref: false })]);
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
        const own = end.value?.input === nonce && end.value.stamp === `${secret}:${nonce}`;
        tally[own && end.logs.length === 1 && end.logs[0].text === nonce ? 'answered' : 'crossed']++;
        times.push(performance.now() - since);
      }
      if (tally.answered >= tally.calls / 2 && !doomed.child.killed) doomed.child.kill('SIGKILL');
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
const percentile = (share) => Math.round(times[Math.floor(times.length * share)]);
console.log(JSON.stringify({ clients, ...tally, codes, seconds, p50Ms: percentile(0.5), p99Ms: percentile(0.99) }));
const sound = tally.answered + tally.rejected === tally.calls && tally.crossed + tally.unrecorded === 0;
process.exitCode = sound && tally.rejected > 0 && exitCode === 0 ? 0 : 1;
