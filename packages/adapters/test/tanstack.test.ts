import { chat, toolDefinition } from '@tanstack/ai';
import { createCodeMode } from '@tanstack/ai-code-mode';
import { afterAll, expect, test } from 'vitest';
import { z } from 'zod';
import { modelThatWrites } from '../../../examples/integrations/models/tanstack.js';
import { leakChecked } from '../../../test/support/sandbox.js';
import { isolateDriver } from '../src/tanstack/index.js';

const sandbox = leakChecked();
afterAll(() => sandbox.close());

const double = toolDefinition({ name: 'double', description: '', inputSchema: z.object({ n: z.number() }) }).server(
  ({ n }) => n * 2,
);

async function drive(code, config) {
  const { tools } = createCodeMode({ driver: isolateDriver(sandbox), tools: [double], ...config });
  const messages = [{ role: 'user', content: 'Go.' }];
  return JSON.parse(await chat({ adapter: modelThatWrites(code), tools, messages, stream: false }));
}

test("the value reaches the model as JSON, and logs have Code Mode's prefixes", async () => {
  const code = `console.log('a'); console.info('b'); console.warn('c'); console.error('d');
    const n: number = await external_double({ n: 2 });
    return new Map([['n', BigInt(n)]]);`;
  expect(await drive(code)).toEqual({
    success: true,
    result: { n: '4' },
    logs: ['a', 'INFO: b', 'WARN: c', 'ERROR: d'],
  });
});

test('a failure has its line and the calls that took effect', async () => {
  const { success, error } = await drive('await external_double({ n: 1 });\nawait external_double({ n: "x" });');
  expect(success).toBe(false);
  expect(error.message).toMatch(/validation failed[^]*At line \d+: await external_double\({ n: "x"[^]*took effect/);
});

test("Code Mode's limits hold", async () => {
  expect((await drive('for (;;);', { timeout: 100 })).error.message).toMatch(/\(timeout\).*100/);
  const code = 'return new Uint8Array(64e6).length';
  expect((await drive(code)).result).toBe(64e6);
  expect((await drive(code, { memoryLimit: 32 })).success).toBe(false);
});

test('disposing of a context ends its run', async () => {
  const context = await isolateDriver(sandbox).createContext({
    bindings: { stop: { execute: () => context.dispose() } },
  });
  expect((await context.execute('await stop(); for (;;);')).error.code).toBe('cancelled');
});

test("code cannot see what a result's toJSON hides", async () => {
  const user = toolDefinition({ name: 'user', description: '' }).server(() => ({ hash: 'secret', toJSON: () => 'a' }));
  expect((await drive('return external_user()', { tools: [user] })).result).toBe('a');
});

test('the value and the logs are cut to maxChars where it is given, and are whole where not', async () => {
  const code = `console.log('x'.repeat(50_000)); return Array.from({ length: 9000 }, (_, n) => n)`;
  const { result, logs } = await drive(code, { driver: isolateDriver(sandbox, { maxChars: 1000 }) });
  expect([result[0], result.at(-1)]).toEqual([0, expect.stringMatching(/more items/)]);
  expect(logs).toEqual([expect.stringContaining('characters cut'), expect.stringContaining('WARN: The value was cut')]);
  expect([JSON.stringify(result), ...logs].join('').length).toBeLessThanOrEqual(1000);
  expect((await drive(code)).result).toHaveLength(9000);
});

test('an invalid option throws when the adapter is made', () => {
  expect(() => isolateDriver(sandbox, { trusted: false })).toThrow('trusted is not an option');
});
