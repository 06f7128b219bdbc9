import { HardwallError } from '@hardwall/sdk';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitJson } from '../../src/text/fit.js';
import { toJsonData } from '../../src/text/json-data.js';
import { rejectionToText, resultToText } from '../../src/text/result.js';

const result = (fields) => ({ status: 'ok', logs: [], logsTruncated: false, calls: [], ...fields });
const call = (name, outcome) => ({ id: '', name, outcome });

test('a plain success is its JSON alone', () => {
  expect(resultToText(result({ value: { a: [1, 'x'] } }))).toBe('{"a":[1,"x"]}');
  expect(resultToText(result({ value: undefined }))).toBe('The program returned nothing.');
});

test('a failure has its line, advice, the calls that took effect and the logs', () => {
  const failed = result({
    status: 'error',
    error: { name: 'TypeError', message: 'b is null', line: 2, column: 12 },
    calls: [call('refund', 'ok'), call('refund', 'ok'), call('mail', 'unknown'), call('wipe', 'denied')],
    logs: [{ level: 'warn', text: 'careful' }],
  });
  expect(resultToText(failed, { code: 'const b = null;\r\n  return b.x' }).split('\n')).toEqual([
    'The run failed (error). TypeError: b is null',
    'At line 2: return b.x',
    'Fix the cause and run it again.',
    '',
    'These calls already took effect, so do not repeat them blindly: refund (2 times)',
    'Still running at the end, so they may have taken effect: mail',
    'These calls were refused: wipe',
    '',
    'Logs:',
    '[warn] careful',
  ]);
});

test('a call that was never awaited is pointed out', () => {
  const text = resultToText(result({ value: 1, calls: [call('read', 'ok'), call('save', 'unknown')] }));
  expect(text).toMatch(/Never awaited.*: save$/);
});

test('a rejection lists the calls that took effect', () => {
  const error = new HardwallError('WORKER_CRASHED', 'it died', { calls: [call('refund', 'ok')] });
  expect(rejectionToText(error)).toMatch(/WORKER_CRASHED: it died[^]*took effect.*refund/);
});

test('a long value is cut between items, and keeps its later fields', () => {
  const rows = Array.from({ length: 5000 }, (_, id) => ({ id, title: `row ${id}` }));
  const text = resultToText(result({ value: { rows, body: 'x'.repeat(1e6), total: 5000 } }), { maxChars: 2000 });
  const [json, note] = text.split('\n');
  const shown = JSON.parse(json);
  const kept = shown.rows.length - 1;
  expect(shown.rows).toEqual([...rows.slice(0, kept), `… ${5000 - kept} more items`]);
  expect(shown).toMatchObject({ total: 5000, body: expect.stringContaining('characters cut') });
  expect(note).toContain('was cut to fit');
  expect(text.length).toBeGreaterThan(1800);
  expect(text.length).toBeLessThanOrEqual(2000);
});

test('any JSON is cut to valid JSON within the budget', async () => {
  const property = fc.property(
    fc.jsonValue({ depthSize: 'large', stringUnit: 'binary' }),
    fc.integer({ min: 10, max: 300 }),
    (data, max) => {
      const { json, cut } = fitJson(data, max);
      expect(json.length).toBeLessThanOrEqual(max);
      expect(JSON.stringify(JSON.parse(json)) === JSON.stringify(data)).toBe(!cut);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 500 });
});

test.for(['ok', 'out-of-memory'])('the budget holds when every part is long: %s', (status) => {
  const long = '😀"'.repeat(50_000);
  const huge = result({
    status,
    value: { [long]: [long] },
    error: { name: long, message: long, line: 1, column: 500 },
    logs: [{ level: 'log', text: long }],
    calls: ['ok', 'unknown', 'error', 'denied'].map((outcome) => call(long, outcome)),
  });
  const text = resultToText(huge, { code: long, maxChars: 1000 });
  expect(text.length).toBeLessThanOrEqual(1000);
  expect(text.isWellFormed()).toBe(true);
  expect(text).toContain('Logs:');
  expect(() => resultToText(huge, { maxChars: 999 })).toThrow('at least 1000');
});

test('values that JSON lacks keep their content', () => {
  const shared = { a: 1 };
  const value = {
    numbers: [2n ** 64n, NaN, undefined],
    maps: [new Map([['k', 1]]), new Map([[1, 2]]), new Set([1])],
    others: [new Date(0), /a/g, Uint8Array.of(1, 2), new RangeError('no'), shared, shared],
  };
  value.self = value;
  expect(toJsonData(value)).toEqual({
    numbers: ['18446744073709551616', 'NaN', null],
    maps: [{ k: 1 }, [[1, 2]], [1]],
    others: ['1970-01-01T00:00:00.000Z', '/a/g', [1, 2], { name: 'RangeError', message: 'no' }, shared, shared],
    self: '[Circular]',
  });
});

test('a dense cyclic graph is not walked path by path', () => {
  const nodes = Array.from({ length: 15 }, () => []);
  for (const node of nodes) node.push(...nodes);
  expect(resultToText(result({ value: nodes[0] }))).toContain('[Circular]');
});

const command = (fields) => ({
  status: 'ok',
  exitCode: 0,
  phase: 'run',
  stdout: '',
  stderr: '',
  files: {},
  calls: [],
  ...fields,
});

test("a run's output files are named", () => {
  const files = { 'a.csv': new Uint8Array(3), 'b/c.png': new Uint8Array(0) };
  expect(resultToText(result({ value: 1, files }))).toBe('1\n\nOutput files: a.csv (3 bytes), b/c.png (0 bytes)');
  expect(resultToText(result({ value: 1, files: {} }))).toBe('1');
});

test('a command has its exit code, streams and files, or the phase in which it failed', () => {
  const done = command({ stdout: 'a', stderr: 'b', stderrTruncated: true, files: { 'c.txt': new Uint8Array(2) } });
  expect(resultToText(done)).toBe(
    'Exit code 0.\n\nstdout:\na\n\nstderr (only its start and end were kept):\nb\n\nOutput files: c.txt (2 bytes)',
  );
  const error = { name: 'Error', message: 'It stopped.' };
  expect(resultToText(command({ status: 'error', phase: 'compile', exitCode: 2, error }))).toBe(
    'Compiling failed (error). It stopped. Exit code 2.',
  );
});

test('long streams and many files share the limit', () => {
  const files = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`f${index}`, new Uint8Array(1)]));
  const long = `${'x'.repeat(1e5)}END`;
  const texts = [
    command({ stdout: long, stderr: long, files }),
    result({ value: long, logs: [{ text: long }], files }),
  ].map((each) => resultToText(each, { maxChars: 1000 }));
  for (const text of texts) expect(text.length).toBeLessThanOrEqual(1000);
  expect(texts[0]).toMatch(/^Exit code 0[^]*stdout:[^]*END\n\nstderr:[^]*END\n\nOutput files: f0 /);
  expect(texts[1]).toMatch(/Output files: f0 [^]*Logs:/);
});
