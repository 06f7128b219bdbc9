import { describe, expect } from 'vitest';
import { containerTest as test } from '../support/engine.js';
import { shown, texts, usePython } from '../support/python.js';

describe.for([false, true])('through a daemon: %s', (remote) => {
  const { run, open, commands } = usePython({}, remote);

  test('variables last, and the last expression is the value and a display', async () => {
    expect(await run('x = 20')).toMatchObject({ status: 'ok', value: undefined, displays: [], tier: 'container' });
    expect(await run('x += 1\nx * 2')).toMatchObject({ value: 42, displays: [{ 'text/plain': '42' }] });
    expect(await run('_ + 1')).toMatchObject({ value: 43 });
    expect(await run('x;  # hidden')).toMatchObject({ status: 'ok', value: undefined, displays: [] });
  });

  test('a context has files, input and a workspace', async () => {
    await using python = await open({ files: { 'a.txt': 'one' }, input: { n: 2 }, globals: { unit: 'kg' } });
    const cell = await python.run('open("b.txt", "w").write(open("a.txt").read() * input["n"] + unit)', {
      outputs: ['b.*'],
    });
    expect(Buffer.from(cell.files['b.txt']).toString()).toBe('oneonekg');
    expect((await python.workspace.exec({ language: 'shell', code: 'cat b.txt' })).stdout).toBe('oneonekg');
    await python.workspace.close();
    await expect(python.run('1')).rejects.toMatchObject({ code: 'SESSION_CLOSED' });
  });

  test('run() is one cell in a container of its own', async () => {
    const once = (code) => commands.sandbox.run(code, { language: 'python' });
    expect(await once('y = 1; open("f", "w"); y')).toMatchObject({ status: 'ok', value: 1 });
    expect(await once('import os; ("y" in globals(), os.listdir())')).toMatchObject({ value: [false, []] });
  });

  test('displays follow the conventions, in order', async () => {
    const result = await run(`
class Rich:
    def _repr_html_(self): return '<b>x</b>'
    def _repr_png_(self): return b'\\x89PNG', {'width': 1}
    def _repr_json_(self): return {'a': [1]}
    def _repr_latex_(self): return None
    def __repr__(self): return 'Rich()'
class Bundle:
    def _repr_mimebundle_(self, include=None, exclude=None): return {'image/png': 'AQI=', 'text/plain': 'bundle'}
display(Rich(), 'two')
Bundle()`);
    expect(result.displays).toEqual([
      {
        'text/html': '<b>x</b>',
        'image/png': new Uint8Array([0x89, 0x50, 0x4e, 0x47]),
        'application/json': { a: [1] },
        'text/plain': 'Rich()',
      },
      { 'text/plain': "'two'" },
      { 'image/png': new Uint8Array([1, 2]), 'text/plain': 'bundle' },
    ]);
    expect(result.value).toBeUndefined();
  });

  test('an error has its name, its line and only the frames of the user', async () => {
    await run('import json\ndef parse(text):\n    return json.loads(text)');
    const { status, error } = await run('kept = 1\nparse("{")');
    expect({ status, ...error }).toMatchObject({ status: 'error', name: 'JSONDecodeError', line: 2 });
    expect(error.stack.match(/File "[^"]*"/g)).toEqual([
      expect.stringMatching(/<cell \d+>/),
      expect.stringMatching(/<cell \d+>/),
    ]);
    expect(error.stack).toContain('return json.loads(text)');
    expect((await run('kept')).value).toBe(1);
  });

  test('durable is refused', async () => {
    const refused = { code: 'INVALID_OPTIONS', message: expect.stringContaining('cannot be durable') };
    await expect(commands.sandbox.run('1', { language: 'python', durable: true })).rejects.toMatchObject(refused);
    await expect(run('1', { durable: true })).rejects.toMatchObject(refused);
  });
});

describe('a cell', () => {
  const { run, open, commands } = usePython();

  test.for([
    ['import asyncio\nawait asyncio.sleep(0, 5)', 5],
    ['import asyncio\nasync def f(): return 6\nasyncio.run(f())', 6],
    ['import asyncio\nasync def f(): return 3\na = await f()\nb = asyncio.run(f())\na + b + await f()', 9],
    ['import asyncio\ntask = asyncio.create_task(asyncio.sleep(0, 7))\nawait task', 7],
    ['import asyncio\nasyncio.get_event_loop().run_until_complete(asyncio.sleep(0, 8))', 8],
    ['%matplotlib inline\n1', 1],
    ['Here it is:\n\n```python\nx = 2\nx + 1\n```\n\nThat adds one.', 3],
    ['```py\r\nx = 4\r\nx\r\n```\r\nIt gives:\r\n```text\r\n4\r\n```', 4],
    ['\ufeff  a = 1\r\n  a + 1', 2],
    ['s = """\n!not a command\n%nor a magic\n"""\nlen(s.split("\\n"))', 4],
    ['name = "w"\nlines = !echo {name} $name\nlines', ['w w']],
    ['%%writefile helper.py\nVALUE = 11', undefined],
    ['import helper\nhelper.VALUE', 11],
    ['import multiprocessing as mp\ndef sq(n): return n * n\nwith mp.Pool(2) as p: r = p.map(sq, [2, 3])\nr', [4, 9]],
    ['import inspect\ndef g(): return 1\ninspect.getsource(g)', 'def g(): return 1\n'],
    ['import sys\nsys.exit(0)', undefined],
    // ZeroMQ does this to each of its threads.
    ['import os\nos.sched_setscheduler(os.getpid(), os.SCHED_OTHER, os.sched_param(0))', undefined],
    ['__name__', '__main__'],
  ])('runs %j', async ([code, value]) => {
    const result = await run(code);
    expect(result.error).toBeUndefined();
    expect(result.value).toEqual(value);
  });

  test.for([
    ['1\ninput("Name? ")', { name: 'EOFError', line: 2 }],
    ['1\n\nx = (', { name: 'SyntaxError', line: 3 }],
    ['Try:\n```python\n1\n1 / 0\n```', { name: 'ZeroDivisionError', line: 4 }],
    ['```python\n1\n```\nOr:\n```python\n2\n```', { message: expect.stringContaining('Send exactly one') }],
    ['open("missing")', { name: 'FileNotFoundError', code: 'ENOENT' }],
    ['raise ValueError("b") from KeyError("a")', { message: 'b', cause: { name: 'KeyError' } }],
    ['import sys; sys.exit(3)', { name: 'SystemExit', message: '3' }],
    ['def f(): f()\nf()', { name: 'RecursionError' }],
    ['%debug', { name: 'SyntaxError', message: expect.stringContaining('%debug is not supported') }],
    ['raise Exception("😀" * 100000)', { message: expect.stringContaining('😀…😀') }],
  ])('fails on %j', async ([code, error]) => {
    const result = await run(code);
    expect(result).toMatchObject({ status: 'error', error });
    expect(result.variablesLost).toBeUndefined();
  });

  test('gives values as plain data', async () => {
    const { value } = await run(`
import datetime, decimal
[None, 2**70, float('nan'), b'ab', (1, 2), {3}, {1: 'a'}, datetime.date(2024, 1, 2), decimal.Decimal('1.10'), '\\ud800']`);
    const date = new Date('2024-01-02');
    const bytes = new Uint8Array([97, 98]);
    expect(value).toEqual([null, 2n ** 70n, NaN, bytes, [1, 2], new Set([3]), { 1: 'a' }, date, '1.10', '\ud800']);
    const cyclic = await run('a = []; a.append(a); a');
    expect([cyclic.status, cyclic.value, shown(cyclic)]).toEqual(['ok', undefined, ['[[...]]']]);
  });

  test('logs the output of Python, C and child processes in order', async () => {
    const result = await run(`
import ctypes, os, subprocess, sys
print('a'); print('b', file=sys.stderr); subprocess.run(['echo', 'c'])
ctypes.CDLL(None).printf(b'd\\n')
!echo e
print('f', end='')`);
    expect(result.logs.map(({ level, text }) => `${level} ${text}`).join()).toBe(
      'log a,error b,log c,log d,log e,log f',
    );
  });

  test.for(['subprocess.run(["echo", "2"])', 'os.system("echo 2")'])(
    'keeps stderr before the output of %s',
    async (child) => {
      const result = await run(`import os, subprocess, sys\nfor n in range(40): print(1, file=sys.stderr); ${child};`);
      expect(texts(result).join('')).toBe('12'.repeat(40));
    },
  );

  test('explains %pip install, and goes on', async () => {
    const result = await run('%pip install requests\n!pip install -q x\n1');
    expect(result.value).toBe(1);
    expect(texts(result)).toEqual(Array(2).fill(expect.stringContaining('hardwall image build python --pip')));
  });

  test('explains pip install without its mark', async () => {
    expect(texts(await run('pip install requests'))).toEqual([expect.stringContaining('Nothing was installed')]);
  });

  test('%time gives the value of an expression', async () => {
    const result = await run('a = %time 1 + 1  # two\n%time b = 3\n%time a + b');
    expect([result.value, texts(result)]).toEqual([5, Array(3).fill(expect.stringContaining('Wall time'))]);
  });

  test("survives a script's habits: a new wrapper for stdout, exit(), and a file named as a module is", async () => {
    await using python = await open({ files: { 'traceback.py': '1 / 0', 'mine.py': 'n = 1' } });
    const wrap = 'import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")\nprint("é")';
    expect(texts(await python.run(wrap))).toEqual(['é']);
    expect((await python.run('exit()')).status).toBe('ok');
    expect((await python.run('import mine\n[sys.stdin.read(), mine.n]')).value).toEqual(['', 1]);
    expect((await python.run('\nint("x")')).error).toMatchObject({ name: 'ValueError', line: 2 });
  });

  test('takes a path as text, and refuses what is not data with a TypeError', async () => {
    const tools = { echo: (value) => value };
    expect((await run('import pathlib\nawait echo(pathlib.Path("a/b"))', { tools })).value).toBe('a/b');
    expect((await run('await echo(object())', { tools })).error.name).toBe('TypeError');
  });

  test('has IPython.display without IPython', async () => {
    const result = await run('from IPython.display import HTML, display\ndisplay(HTML("<i>x</i>"))');
    expect(result.displays).toMatchObject([{ 'text/html': '<i>x</i>' }]);
  });

  test('takes its turn after the one before', async () => {
    const cells = ['import time; time.sleep(0.05); order = [1]', 'order.append(2)', 'order'];
    expect((await Promise.all(cells.map((code) => run(code)))).at(-1).value).toEqual([1, 2]);
  });

  test('is refused clearly where there is no Python', async () => {
    const opening = commands.sandbox.context({ language: 'python', env: { PATH: '/nowhere' } });
    await expect(opening).rejects.toThrow(/Python 3\.9 or later/);
  });
});
