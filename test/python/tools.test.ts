import { tool } from 'hardwall';
import { describe, expect } from 'vitest';
import { z } from 'zod';
import { containerTest as test } from '../support/engine.js';
import { usePython } from '../support/python.js';

const echo = (...values) => values;

describe.for([false, true])('through a daemon: %s', (remote) => {
  const { run } = usePython({ tools: { add: (a, b) => a + b, echo } }, remote);

  test('calls under asyncio.gather run at the same time', async () => {
    const { promise: all, resolve } = Promise.withResolvers();
    let arrived = 0;
    const meet = (n) => {
      if (++arrived === 20) resolve();
      return all.then(() => n);
    };
    const result = await run('import asyncio\nsum(await asyncio.gather(*map(meet, range(20))))', { tools: { meet } });
    expect([result.value, result.calls.length]).toEqual([190, 20]);
  });

  test('calls past the limit in flight wait their turn, from any thread', async () => {
    const result = await run(`
import asyncio, concurrent.futures as cf
with cf.ThreadPoolExecutor() as pool: one = pool.submit(asyncio.run, add(1, 2)).result()
one + len(await asyncio.gather(*[add(n, 1) for n in range(300)]))`);
    expect(result.value).toBe(303);
  });

  test('dates and bytes cross both ways, and keywords become an object', async () => {
    const seen = [];
    const keep = (...values) => {
      seen.push(...values);
      return { at: new Date(5), bytes: new Uint8Array([1]), big: 2n ** 64n };
    };
    const result = await run(
      'import datetime as dt\nr = await keep(dt.datetime(2024, 1, 2), b"a", n=1)\n[repr(r["bytes"]), r["at"].isoformat(), str(r["big"])]',
      { tools: { keep } },
    );
    expect(seen).toEqual([new Date('2024-01-02'), new Uint8Array([97]), { n: 1 }]);
    expect(result.value).toEqual(["b'\\x01'", '1970-01-01T00:00:00.005000+00:00', '18446744073709551616']);
  });

  test('a failure, a bad argument and a refusal are each a ToolError, with events', async () => {
    const events = [];
    const tools = {
      'file-store': { from: () => Promise.reject(new RangeError('no room')) },
      pay: tool({ input: z.object({ cents: z.int() }), needsApproval: true, run: () => 'paid' }),
    };
    const code = `
async def attempt(call):
    try: return await call
    except ToolError as error: return str(error)
[await attempt(c) for c in (file_store.from_(), pay(cents='x'), pay(cents=500), pay({'cents': 5}))]`;
    const approve = ({ args }) => args[0].cents < 100;
    const result = await run(code, { tools, approve, onEvent: (event) => events.push(event.type) });
    expect(result.value).toEqual([
      'no room',
      expect.stringContaining('cents'),
      expect.stringMatching(/approv/),
      'paid',
    ]);
    expect([events[0], events.at(-1), events.filter((type) => type === 'approval').length]).toEqual([
      'start',
      'end',
      2,
    ]);
    expect((await run('pay')).error.name).toBe('NameError');
  });

  test('the limit on calls holds', async () => {
    const seen = [];
    const tools = { note: (n) => seen.push(n) };
    const result = await run('for n in range(5): await note(n)', { tools, limits: { toolCalls: 3 } });
    expect(result.error.message).toContain('toolCalls');
    expect(seen).toEqual([0, 1, 2]);
  });

  test('hardwall.tools stays synchronous, takes dates and bytes, and gives JSON', async () => {
    const code = 'import datetime\nfrom hardwall import tools\ntools.kinds(datetime.date(2024, 1, 2), b"a")';
    const kinds = (...values) => [...values.map((value) => value.constructor.name), new Date(0)];
    expect((await run(code, { tools: { kinds } })).value).toEqual(['Date', 'Uint8Array', '1970-01-01T00:00:00.000Z']);
  });

  test('a call without await says so', async () => {
    const result = await run('add(1, 2)');
    expect([result.calls, result.logs[0].text]).toEqual([[], 'add() has not run. Put `await` before it.']);
  });
});
