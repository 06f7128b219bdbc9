// What the daemon holds for a client, and when it lets go.

import { EventEmitter } from 'node:events';
import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { resolvePolicy } from '../src/daemon/policy.js';
import { Quota } from '../src/daemon/quota.js';
import { Reading } from '../src/daemon/reading.js';
import { readJson } from '../src/http/body.js';
import { writeJson } from '../src/http/values.js';
import { weigh } from '../src/http/weigh.js';
import { keepHeartbeat } from '../src/wire/heartbeat.js';

test('a small answer holds only its own bytes', async () => {
  const json = await writeJson({ value: 'é' }, Infinity);
  expect([json.toString(), json.buffer.byteLength]).toEqual(['{"value":"é"}', 14]);
});

test('a value is weighed through every kind of container, and through cycles', () => {
  const text = 'x'.repeat(1e6);
  const value = { map: new Map([[text, new Set([[new Uint8Array(1e6), Object(text)]])]]), self: {} };
  value.self = value;
  expect(weigh(value).next().value).toBeCloseTo(3e6, -4);
});

test('an identity is in use while it sends a request that is not counted as a call', () => {
  const quota = new Quota(resolvePolicy({}, 'semi-trusted'));
  const { release } = quota.admit(100, false);
  expect(quota.unused).toBe(false);
  release();
  expect(quota.unused).toBe(true);
});

test('a peer is not dropped as silent while its socket is paused', ({ onTestFinished }) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const socket = Object.assign(new EventEmitter(), { isPaused: true, ping: vi.fn(), terminate: vi.fn() });
  keepHeartbeat(socket as never, { bytesRead: 0 } as never);
  vi.advanceTimersByTime(120_000);
  expect(socket.terminate).not.toHaveBeenCalled();
  socket.isPaused = false;
  vi.advanceTimersByTime(60_000);
  expect(socket.terminate).toHaveBeenCalled();
});

test("a body's chunk waits for its identity's other small pieces, and for no large value or other identity", async () => {
  const [own, other] = [new Reading(), new Reading()];
  const earlier = Promise.withResolvers<void>();
  void own.run(0, () => earlier.promise);
  void other.run(Infinity, () => earlier.promise);
  const service = { policy: resolvePolicy({}, 'semi-trusted') };
  const refused: string[] = [];
  // Following this chunk shows that it is nested too deep.
  const read = (name: string, reading: Reading) =>
    readJson(Readable.from([Buffer.alloc(1000, '[')]) as never, service as never, { reading } as never, {
      grow() {},
      release() {},
    }).catch(({ code }) => refused.push(`${name} ${code}`));
  const waiting = read('own', own);
  await read('other', other);
  await nextTurn();
  expect(refused).toEqual(['other INVALID_OPTIONS']);
  earlier.resolve();
  await waiting;
  expect(refused).toHaveLength(2);
});
