import { describe, expect } from 'vitest';
import { containerTest as test } from '../support/engine.js';
import { abortOnLog, shown, usePython } from '../support/python.js';

describe.for([false, true])('through a daemon: %s', (remote) => {
  const { run } = usePython({ globals: { given: 5 } }, remote);

  test.for(['while True: pass', 'time.sleep(60)', 'await asyncio.sleep(60)', 'await never()', '!sleep 60'])(
    'a signal interrupts %s and keeps the variables',
    async (code) => {
      await run('import asyncio, time\nkept = 1');
      const tools = { never: () => new Promise(() => {}) };
      const result = await run(`print('begun')\n${code}\nkept = 2`, { ...abortOnLog(), tools });
      expect([result.status, result.variablesLost]).toEqual(['cancelled', undefined]);
      expect((await run('await asyncio.sleep(0)\nkept')).value).toBe(1);
    },
  );

  test('a timeout keeps the variables, and says where the cell was', async () => {
    const result = await run('n = 0\nwhile True: n += 1', { limits: { timeoutMs: 500 } });
    expect(result).toMatchObject({ status: 'timeout', error: { limit: 'timeoutMs', line: 2 } });
    expect((await run('n > 0')).value).toBe(true);
  });

  test('an interpreter that exits starts again with its files, tools and globals, and says so', async () => {
    const result = await run('gone = 1\nopen("kept", "w").close()\nimport os; os._exit(3)');
    expect(result).toMatchObject({ status: 'error', variablesLost: true });
    expect(result.error.message).toMatch(/code 3.*variables and imports are gone/s);
    const next = await run('import os\n["gone" in globals(), os.listdir(), given + await one()]', {
      tools: { one: () => 1 },
    });
    expect([next.value, next.variablesLost]).toEqual([[false, ['kept'], 6], undefined]);
  });
});

describe('limits', () => {
  const { run, open } = usePython({ limits: { memoryMb: 128 } });
  const restarts = async (result, status) => {
    expect(result).toMatchObject({ status, variablesLost: true });
    expect((await run('1 + 1')).value).toBe(2);
  };

  test('a cell that ignores its interrupt is killed', async () => {
    const code = 'import signal, time\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nprint(1)\ntime.sleep(60)';
    await restarts(await run(code, abortOnLog()), 'cancelled');
  });

  test('running out of memory loses the variables and keeps the files', async () => {
    await run('open("before", "w").close()');
    await restarts(await run('held = [b"x" * 2**20 + bytes([n % 256]) for n in range(400)]'), 'out-of-memory');
    expect((await run('open("before").read()')).status).toBe('ok');
  });

  test('an interrupt in the middle of the event loop keeps the variables', async () => {
    // The signal comes just as the loop has taken the cell's next step from its queue.
    const code = `
import asyncio, signal
kept, step = 1, asyncio.Handle._run
def trap(handle):
    asyncio.Handle._run = step
    signal.raise_signal(signal.SIGINT)
    step(handle)
asyncio.Handle._run = type(trap)(trap.__code__, {**globals(), '__name__': 'asyncio'})
await asyncio.sleep(0)
await asyncio.sleep(60)`;
    expect((await run(code, { limits: { timeoutMs: 5000 } })).error.name).toBe('KeyboardInterrupt');
    expect((await run('await asyncio.sleep(0.001)\nkept')).value).toBe(1);
  });

  test('an interrupt that Python drops is sent again, so the variables are kept', async () => {
    const code = `
import time
class Slow:
    def __del__(self): print('begun'); time.sleep(60)
kept = 1
Slow()
time.sleep(60)`;
    const result = await run(code, abortOnLog());
    expect([result.status, result.error.line, result.variablesLost]).toEqual(['cancelled', 7, undefined]);
    expect((await run('kept')).value).toBe(1);
  });

  test("a thread's displays do not break the start of a later cell", async () => {
    await using python = await open();
    const thread = 'threading.Thread(target=lambda: [(display(1), time.sleep(0.001)) for _ in range(9999)]).start()';
    await python.run(`import threading, time\n${thread}`);
    const globals = { slowToRead: Array.from({ length: 50_000 }, () => new Date(0)) };
    expect((await python.run('1', { globals })).status).toBe('ok');
  });

  test('passing toolCalls interrupts the cell and keeps the variables', async () => {
    const options = { tools: { one: () => 1 }, limits: { toolCalls: 2 } };
    expect((await run('before = 1\nwhile True: await one()', options)).error.limit).toBe('toolCalls');
    expect((await run('before')).value).toBe(1);
  });

  test('cpuMs counts for each cell', async () => {
    const result = await run('while True: pass', { limits: { cpuMs: 200 } });
    expect(result).toMatchObject({ status: 'timeout', error: { limit: 'cpuMs' } });
    expect((await run('1', { limits: { cpuMs: 200 } })).status).toBe('ok');
  });

  test('what is cut says so', async () => {
    const limits = { logBytes: 1000, payloadBytes: 100_000 };
    expect(await run('for n in range(5000): print(n)', { limits })).toMatchObject({
      status: 'ok',
      logsTruncated: true,
    });
    const flood = await run('for n in range(5000): display(n)', { limits });
    expect([flood.status, flood.displaysTruncated, flood.displays.length]).toEqual(['ok', true, 97]);
    const large = await run('"x" * 200_000', { limits });
    expect([large.status, large.value, large.valueTooLarge]).toEqual(['ok', undefined, true]);
    expect(shown(large)[0]).toContain('characters cut');
  });

  test('the next result says that the interpreter ended between cells', async () => {
    await using python = await open();
    const { value: pid } = await python.run('import os; os.getpid()');
    await python.workspace.exec({ language: 'shell', code: `kill -9 ${pid}; while [ -d /proc/${pid} ]; do :; done` });
    expect(await python.run('1')).toMatchObject({ status: 'ok', value: 1, variablesLost: true });
  });

  // A cell can write to the interpreter's channel, as these do.
  const send = `
import json, os, struct
def send(header, payload=b''):
    text = json.dumps(header).encode()
    os.write(101, struct.pack('>II', len(text), len(payload)) + text + payload)
def value(text): return struct.pack('>II', len(text), 0) + text
`;
  test.for([
    ['a frame that is too long', "os.write(101, b'\\xff' * 8)"],
    ['an unknown message', "send({'type': 'ready'})"],
    ['displays past the limit', "for n in range(20000): send({'type': 'display'}, value(b'{}'))"],
    ['a payload that is no value', "send({'type': 'display'}, b'x')"],
  ])('%s ends the interpreter and nothing else', async ([, code]) => {
    await restarts(await run(`${send}${code}\nimport time; time.sleep(60)`), 'policy-violation');
  });

  test('a forged display cannot pass text as a picture', async () => {
    const result = await run(`${send}send({'type': 'display'}, value(b'{"image/png": "x", "text/plain": "y"}'))`);
    expect([result.displays, result.displaysTruncated]).toEqual([[{ 'text/plain': 'y' }], true]);
  });
});
