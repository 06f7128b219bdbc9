// A client of the daemon that service.sh has started.

import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

const isReady = () =>
  fetch('http://127.0.0.1:7421/readyz').then(
    ({ ok }) => ok,
    () => false,
  );
for (const deadline = Date.now() + 600_000; !(await isReady()); await sleep(2000))
  assert.ok(Date.now() < deadline, 'the daemon never became ready');

const reply = await fetch('http://127.0.0.1:7420/v1/run', {
  method: 'POST',
  headers: { authorization: `Bearer ${process.env.HARDWALL_API_KEY}` },
  body: JSON.stringify({ code: 'input * 7', input: 6 }),
});
const result = await reply.json();
assert.deepEqual([result.status, result.value, result.tier], ['ok', 42, 'container'], JSON.stringify(result));
