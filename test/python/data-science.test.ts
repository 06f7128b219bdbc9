// Python with the libraries of `hardwall image build data-science`, beside a real ipykernel in the same image.

import { execFile } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect } from 'vitest';
import { dataScienceImage } from '../../scripts/presets/test-image.mjs';
import { containerTest as test, hasEngine } from '../support/engine.js';
import { leakChecked } from '../support/sandbox.js';
import { CELLS } from './notebook-cells.js';

const MINUTE = 60_000;
const limits = { timeoutMs: 5 * MINUTE, memoryMb: 1024 };
const sandbox = leakChecked({ docker: { pull: false } });
let image: string;
let python;

beforeAll(async () => {
  if (!hasEngine) return;
  image = await dataScienceImage();
  python = await sandbox.context({ language: 'python', image, limits, tools: { echo: (value) => value } });
}, 30 * MINUTE);
afterAll(() => sandbox.close());

describe('beside ipykernel', { timeout: 5 * MINUTE }, () => {
  let expected;
  beforeAll(async () => {
    if (!hasEngine) return;
    const code = readFileSync('test/python/jupyter.py', 'utf8');
    const ran = await sandbox.exec({ language: 'python', image, code, stdin: JSON.stringify(CELLS), limits });
    if (ran.status !== 'ok') throw new Error(`${ran.error.message}\n${ran.stderr}`);
    expected = JSON.parse(ran.stdout);
  }, 6 * MINUTE);

  /** Pictures are compared by their type, since Jupyter draws smaller ones. Addresses differ from run to run. */
  const comparable = (display) =>
    Object.fromEntries(
      Object.entries(display).map(([type, data]) => [
        type,
        type.startsWith('image/')
          ? 'a picture'
          : type === 'text/plain'
            ? data.replace(/ at 0x\w+|size \d+x\d+/g, '')
            : data,
      ]),
    );
  /** Logs are whole lines, and Jupyter's `!` uses a terminal. */
  const lines = (text) => text.replaceAll('\r\n', '\n').replace(/\n$/, '');

  test.for(CELLS.map((code, index) => [code, index]))('%j', async ([code, index]) => {
    const { logs, displays, error } = await python.run(code);
    const theirs = expected[index];
    const stream = (wanted) => logs.flatMap(({ level, text }) => (level === wanted ? text : [])).join('\n');
    expect({
      stdout: stream('log'),
      stderr: stream('error'),
      displays: displays.map(comparable),
      error: error?.name,
    }).toEqual({
      stdout: lines(theirs.stdout),
      stderr: lines(theirs.stderr),
      displays: theirs.displays.map(comparable),
      error: theirs.error?.name,
    });
    // Jupyter adds the name of its file to the message of a syntax error.
    if (error) expect(theirs.error.message.replace(/ \(\d+\.py, line \d+\)$/, '')).toBe(error.message);
  });
});

describe('with the libraries', { timeout: 2 * MINUTE }, () => {
  const imports = 'import numpy as np, pandas as pd, matplotlib.pyplot as plt\n';

  test.for([
    ['np.int64(3)', 3],
    ['np.float32(0.5)', 0.5],
    ['np.bool_(True)', true],
    [
      'np.arange(4).reshape(2, 2)',
      [
        [0, 1],
        [2, 3],
      ],
    ],
    ['np.datetime64("2024-01-02T03:04:05", "ns")', new Date('2024-01-02T03:04:05Z')],
    ['pd.Timestamp("2024-01-02", tz="Asia/Tokyo")', new Date('2024-01-01T15:00Z')],
    ['[pd.NA, pd.NaT]', [null, null]],
    ['pd.Series([1.5, None])', [1.5, null]],
    ['pd.Series({"a": 1, "b": 2})', { a: 1, b: 2 }],
    ['pd.DataFrame({"k": ["x", "x"], "n": [1, 2]}).groupby("k").sum()', [{ k: 'x', n: 3 }]],
    ['{"total": pd.Series([1, 2]).sum()}', { total: 3 }],
  ])('%s is plain data, as a value and as an argument', async ([code, value]) => {
    expect((await python.run(imports + code)).value).toEqual(value);
    const seen = [];
    const tools = { take: (given) => void seen.push(given) };
    await python.run(`import hardwall\nawait take(${code})\nhardwall.tools.take(${code})`, { tools });
    expect(seen).toEqual([value, value]);
  });

  test.for([
    ['fig, ax = plt.subplots(); ax.plot([1]); fig', 1],
    ['fig, ax = plt.subplots(); ax.plot([1]); display(fig); plt.show()', 1],
    ['fig, ax = plt.subplots(); ax.plot([1]); fig.show()', 1],
    ['fig, ax = plt.subplots(); ax.plot([1]); fig.show(); fig.savefig("saved.png")', 1],
    ['fig, ax = plt.subplots(); ax.plot([1]); fig.show(); ax.plot([2, 3]);', 2],
    ['plt.figure();', 0],
    ['import matplotlib; matplotlib.use("Agg"); plt.plot([1]); plt.show()', 1],
    ['plt.plot([1]);', 1],
    ['1', 0],
  ])('%s shows %i figures', async ([code, count]) => {
    const { displays, logs } = await python.run(imports + code);
    const signatures = displays.flatMap((each) =>
      each['image/png'] ? Buffer.from(each['image/png']).toString('latin1', 1, 4) : [],
    );
    expect([signatures, logs]).toEqual([Array(count).fill('PNG'), []]);
  });

  test("a figure that cannot be drawn does not hide the cell's error", async () => {
    const { error } = await python.run(`${imports}plt.title(r"$\\bad$")\n1 / 0`);
    expect(error).toMatchObject({ name: 'ZeroDivisionError', line: 3 });
  });

  test.for(['figure', 'figure.show()'])('Plotly gives its JSON for %s', async (code) => {
    const { displays } = await python.run(
      `import plotly.graph_objects as go\nfigure = go.Figure(go.Bar(y=[2, 3]))\n${code}`,
    );
    expect(displays).toMatchObject([{ 'application/vnd.plotly.v1+json': { data: [{ type: 'bar', y: [2, 3] }] } }]);
  });

  test('the image has compiled bytecode', async () => {
    const code = 'import os, json, sklearn\n[os.path.exists(m.__cached__) for m in (json, np, pd, plt, sklearn)]';
    expect((await python.run(imports + code)).value).toEqual(Array(5).fill(true));
  });

  test('the analyst fails once, mends it, draws a chart and writes a spreadsheet', async () => {
    using folder = mkdtempDisposableSync(join(tmpdir(), 'hardwall-example-'));
    const example = [resolve('examples/analyst.mjs'), image];
    const { stdout } = await promisify(execFile)(process.execPath, example, { cwd: folder.path });
    expect(stdout.match(/^Turn \d: \S+/gm).map((line) => line.slice(8))).toEqual(['ok', 'error', 'ok', 'ok', 'ok']);
    expect(readFileSync(join(folder.path, 'revenue.png'), 'latin1').slice(1, 4)).toBe('PNG');
    const files = { 'report.xlsx': readFileSync(join(folder.path, 'report.xlsx')) };
    const { value } = await python.run(`${imports}pd.read_excel("report.xlsx").to_dict("records")[0]`, { files });
    expect(value).toEqual({ month: '2025-01', North: 1200, South: 880 });
  });
});
