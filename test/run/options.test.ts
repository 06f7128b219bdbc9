import { createSandbox, HardwallError } from 'hardwall';
import { expect, test } from 'vitest';
import { valueOf } from '../support/programs.js';
import { leakChecked } from '../support/sandbox.js';

test.for([
  [{ timeoutMs: 5 }, /timeoutMs is not an option.*limits/],
  [{ limits: { timeout: 5 } }, /limits\.timeout is not an option.*timeoutMs/],
  [{ limits: { timeoutMs: -1 } }, /limits\.timeoutMs/],
  [{ limits: { timeoutMs: Infinity } }, /limits\.timeoutMs/],
  [{ limits: { memoryMb: '128' } }, /limits\.memoryMb/],
  [{ limits: { memoryMb: 1e9 } }, /limits\.memoryMb/],
  [{ trust: 'trusted' }, /trust.*untrusted/],
  [{ check: {} }, /check: expected a function/],
  [{ signal: new AbortController() }, /signal: expected an AbortSignal/],
  [{ modules: { a: 1 } }, /modules/],
  [{ modules: null }, /modules/],
  [{ tools: { console: () => {} } }, /console/],
  [{ tools: { 'a-b': () => {}, a_b: () => {} } }, /a_b/],
  [null, /the options/],
])('a bad option is named, for a sandbox and for a run: %j', async ([options, message]) => {
  await using sandbox = leakChecked();
  expect(() => createSandbox(options)).toThrow(message);
  const error = await sandbox.run('1', options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(HardwallError);
  expect(error).toMatchObject({ code: 'INVALID_OPTIONS', retryable: false, message: expect.stringMatching(message) });
});

test.for([
  [{ input: { f() {} } }, /input has a function at f/],
  [{ input: 'x'.repeat(20), limits: { payloadBytes: 10 } }, /input is over.*payloadBytes/],
  [{ globals: { URL: 1 } }, /globals\.URL/],
  [{ globals: { a: 1 }, tools: { a() {} } }, /globals\.a has the name of a tool/],
  [{ modules: { big: ' '.repeat(20) }, limits: { sourceBytes: 10 } }, /"big".*sourceBytes/],
  [{ pool: {} }, /pool is not an option/],
])("a run's bad data is refused before anything starts: %j", async ([options, message]) => {
  await using sandbox = leakChecked();
  await expect(sandbox.run('1', options)).rejects.toThrow(message);
  expect((await sandbox.stats()).isolates).toMatchObject({ idle: 0, starting: 0 });
});

test('code must be a string', async () => {
  await using sandbox = leakChecked();
  await expect(sandbox.run(() => 1)).rejects.toThrow(/code must be a string/);
});

test('limits merge key by key, other options replace, and undefined hides no default', async () => {
  await using sandbox = leakChecked({ input: 1, tools: { a() {} }, limits: { logBytes: 0, toolCalls: 0 } });
  const options = { input: undefined, tools: { b() {} }, limits: { toolCalls: 1, logBytes: undefined } };
  const result = await sandbox.run('console.log(1); await b(); [input, typeof a]', options);
  expect(result).toMatchObject({ value: [1, 'undefined'], logsTruncated: true });
});

test('input is copied when the call is made', async () => {
  await using sandbox = leakChecked();
  const input = [1];
  const running = sandbox.run('input', { input });
  input.push(2);
  expect(valueOf(await running)).toEqual([1]);
});

test("a run cannot lower its sandbox's trust", async () => {
  await using sandbox = leakChecked({ trust: 'untrusted' });
  await expect(sandbox.run('1', { trust: 'semi-trusted' })).rejects.toThrow(/trust cannot be lowered/);
  await expect(sandbox.context({ trust: 'semi-trusted' })).rejects.toThrow(/trust cannot be lowered/);
});
