// A daemon passes values between a client and a guest without decoding them, if the client says that it checks them.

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
async function rawRun(daemon, { encoded, code, data = [], reply }) {
  const headers = { authorization: `Bearer ${KEYS.alice}` };
  const socket = new WebSocket(`${daemon.url}/v1/connect`, 'hardwall.v1', { headers });
  await once(socket, 'open');
  const operation = { op: 'run', code, options: {}, tools: [['ask']], fetch: false };
  const texts = [JSON.stringify(operation), ...data].map((text) => ({ text }));
  socket.send(seal({ type: 'request', id: 1, aborted: false, encoded }, texts));
  for await (const [bytes] of on(socket, 'message', { close: ['close'] })) {
    const { message, values } = unseal(daemonMessage, bytes);
    if (message.type === 'call') socket.send(seal({ type: 'reply', id: 1, call: message.call }, [{ text: reply }]));
    if (message.type !== 'answer') continue;
    socket.close();
    return { ...decode(values[0]), value: decode(values[1]) };
  }
  return 'disconnected';
}

test("malformed text from a client fails only that client's run, in its isolate", async () => {
  await using daemon = await startDaemon({ pool: { isolates: 1 } });
  const failed = { status: 'error', tier: 'isolate' };
  expect(await rawRun(daemon, { encoded: true, code: 'input', data: ['{'] })).toMatchObject(failed);
  for (const reply of ['{', '![99]', '![11,"Uint8Array",1000]'])
    expect(await rawRun(daemon, { encoded: true, code: 'await ask()', reply })).toMatchObject(failed);
  await using client = await daemon.client();
  expect(valueOf(await client.run('1'))).toBe(1);
});

test('a result that expands past payloadBytes is refused by whichever side decodes it', async () => {
  await using daemon = await startDaemon({ policy: { limits: { payloadBytes: 10_000 } } });
  await using client = await daemon.client();
  const code = 'Array(5000)';
  const refused = { status: 'output-too-large', error: { limit: 'payloadBytes' } };
  expect(await client.run(code)).toMatchObject(refused);
  expect(await rawRun(daemon, { code })).toMatchObject(refused);
  expect(await rawRun(daemon, { code, encoded: true })).toMatchObject({ status: 'ok', value: { length: 5000 } });
});

test('the first released client, which sends its globals as one object, is still served', async () => {
  await using daemon = await startDaemon();
  const request = { code: '[input, a, b, await ask()]', data: ['1', '{"a":2,"b":3}'], reply: '4' };
  expect(await rawRun(daemon, request)).toMatchObject({ status: 'ok', value: [1, 2, 3, 4] });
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
