// The abusive tenants of fairness.mjs. Each runs in a process of its own: abusers.mjs KIND URL KEY

import { once } from 'node:events';
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from 'hardwall/client';

const [kind = '', url = '', apiKey = ''] = process.argv.slice(2);

/**
 * @param {string | Buffer} body
 * @returns {Promise<import('node:http').IncomingMessage | undefined>}
 */
async function post(body) {
  const sending = request(`${url}/v1/run`, { method: 'POST', headers: { authorization: `Bearer ${apiKey}` } });
  sending.on('error', () => {}).end(body);
  return (await once(sending, 'response').catch(() => []))[0];
}

/**
 * @param {number} lanes
 * @param {() => Promise<unknown>} work
 */
const repeat = (lanes, work) =>
  Promise.all(
    Array.from({ length: lanes }, async () => {
      for (;;) await work();
    }),
  );

/** @param {Buffer} body */
const postAndDiscard = async (body) => (await post(body))?.toArray().catch(() => {});
/** @type {(fields: string, item: string, megabytes: number) => Buffer} */
const withArray = (fields, item, megabytes) =>
  Buffer.from(`{${fields},"input":[${`${item},`.repeat((megabytes * 1e6) / (item.length + 1))}0]}`);

/** @type {Record<string, () => Promise<unknown>>} */
const KINDS = {
  async queue() {
    const client = await connect(url, { apiKey });
    await repeat(40, () => client.run('await new Promise((resolve) => setTimeout(resolve, 2000))'));
  },
  async frozen() {
    const client = await connect(url, { apiKey, limits: { timeoutMs: 600_000 } });
    await repeat(4, () => client.run('await wait()', { tools: { wait: () => new Promise(() => {}) } }));
  },
  async bodies() {
    const [four, one] = [withArray('"code":"1"', '0', 30), withArray('"code":"1"', '0', 57)];
    await repeat(1, () => Promise.all([four, four, four, four, one].map(postAndDiscard)).then(() => sleep(1000)));
  },
  // This body passes every early check, so it is parsed, and is the costliest that can be.
  async parsed() {
    const body = withArray('"code":"1","limits":{"payloadBytes":33554432,"memoryMb":8}', '[]', 14);
    await repeat(1, () => postAndDiscard(body).then(() => sleep(1000)));
  },
  async answers() {
    const body = JSON.stringify({ code: 'Array.from({ length: 200_000 }, (_, id) => ({ id }))' });
    // It reads none of them.
    await repeat(1, () => post(body).then(() => sleep(1000)));
  },
  async uploads() {
    const body = withArray('"unknown":1', '[]', 1);
    await repeat(200, () => postAndDiscard(body).then(() => sleep(1000)));
  },
  async sparse() {
    const body = Buffer.from(JSON.stringify({ code: 'Array(1_500_000)' }));
    await repeat(40, () => postAndDiscard(body).then(() => sleep(1000)));
  },
  async schema() {
    const tools = { check: { input: { type: 'string', pattern: '^(a+)+$' } } };
    const body = Buffer.from(JSON.stringify({ code: 'await check("a".repeat(50) + "b")', tools }));
    await repeat(1, () => postAndDiscard(body).then(() => sleep(100)));
  },
};

// It ends with the process that started it.
process.stdin.resume().on('close', () => process.exit());
await KINDS[kind]?.();
