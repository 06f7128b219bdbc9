// A daemon passes a client's values to a guest still encoded, and checks a guest's values before it forwards them.

import { on, once } from 'node:events';
import { decodeHostile } from '@hardwall/protocol';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { seal, unseal } from '../../packages/server/src/wire/envelope.js';
import { daemonMessage } from '../../packages/server/src/wire/messages.js';
import { KEYS, startDaemon } from '../support/daemon.js';
import { valueOf } from '../support/programs.js';

const decode = (value) => decodeHostile(value, { maxBytes: Infinity, subject: 'The answer' });

/** Sends one run over a socket of its own. Each of the run's calls is answered with the text `reply`. */
async function rawRun(daemon, { code, data = [], reply, packages }) {
  const headers = { authorization: `Bearer ${KEYS.alice}` };
  const socket = new WebSocket(`${daemon.url}/v1/connect`, 'hardwall.v1', { headers });
  await once(socket, 'open');
  const operation = { op: 'run', code, options: { node: true }, tools: [['ask']], fetch: false };
  const texts = [JSON.stringify(operation), ...data].map((text) => ({ text }));
  socket.send(seal({ type: 'request', id: 1, aborted: false, packages }, texts));
  for await (const [bytes] of on(socket, 'message', { close: ['close'] })) {
    const { message, values } = unseal(daemonMessage, bytes);
    if ('call' in message) socket.send(seal({ type: 'reply', id: 1, call: message.call }, [{ text: reply }]));
    if (message.type !== 'answer') continue;
    socket.close();
    return { ...decode(values[0]), value: decode(values[1]) };
  }
  return 'disconnected';
}

test("malformed text from a client fails only that client's run, in its isolate", async () => {
  await using daemon = await startDaemon({ pool: { isolates: 1 } });
  const failed = { status: 'error', tier: 'isolate' };
  expect(await rawRun(daemon, { code: 'input', data: ['{'] })).toMatchObject(failed);
  for (const reply of ['{', '![99]', '![11,"Uint8Array",1000]'])
    expect(await rawRun(daemon, { code: 'await ask()', reply })).toMatchObject(failed);
  await using client = await daemon.client();
  expect(valueOf(await client.run('1'))).toBe(1);
});

test.for(['Array(5000)', 'await take(Array(5000))', 'await give()'])(
  "the policy's payloadBytes applies to expanded size: %s",
  async (code) => {
    await using daemon = await startDaemon({ policy: { limits: { payloadBytes: 10_000 } } });
    await using client = await daemon.client('alice', { tools: { take() {}, give: () => Array(500_000) } });
    expect(await client.run(code)).toMatchObject({ status: 'output-too-large', error: { limit: 'payloadBytes' } });
  },
);

test('a request cannot multiply its limit on expanded size by holding many values', async () => {
  await using daemon = await startDaemon({ policy: { requestBytes: 100_000 } });
  expect(await rawRun(daemon, { code: '1', data: Array(3).fill('![5,10000]') })).toBe('disconnected');
  await using client = await daemon.client();
  const globals = Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`a${at}`, Array(10_000)]));
  await expect(client.run('1', { globals })).rejects.toMatchObject({ code: 'REQUEST_TOO_LARGE' });
});

test.for([{ input: 1 }, { globals: { a: 2, b: undefined } }, { input: 1, globals: { a: 2 } }])(
  'each value reaches the guest under its own name: %j',
  async (options) => {
    await using daemon = await startDaemon();
    await using client = await daemon.client();
    const seen = valueOf(await client.run('[globalThis.input, globalThis.a, "b" in globalThis]', options));
    expect(seen).toEqual([options.input, options.globals?.a, 'b' in (options.globals ?? {})]);
  },
);

test("a package that one connection supplied never reaches another's run, even under the same id", async () => {
  await using daemon = await startDaemon({ pool: { isolates: 1 } });
  const request = { code: 'require("p")', packages: [{ name: 'p', bundleId: 'same' }] };
  for (const value of [1, 2]) {
    const reply = JSON.stringify({ 'require:p': `module.exports = ${value}` });
    expect(await rawRun(daemon, { ...request, reply })).toMatchObject({ status: 'ok', value });
  }
});
