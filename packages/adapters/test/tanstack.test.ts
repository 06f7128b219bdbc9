import { chat, toolDefinition } from '@tanstack/ai';
import { createCodeMode } from '@tanstack/ai-code-mode';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { modelThatWrites } from '../../../examples/integrations/models/tanstack.js';
import { leakChecked } from '../../../test/support/sandbox.js';
import { isolateDriver } from '../src/tanstack/index.js';

const double = toolDefinition({ name: 'double', description: '', inputSchema: z.object({ n: z.number() }) }).server(
  ({ n }) => n * 2,
);

async function drive(code, config) {
  await using sandbox = leakChecked();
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
  await using sandbox = leakChecked();
  const context = await isolateDriver(sandbox).createContext({
    bindings: { stop: { execute: () => context.dispose() } },
  });
  expect((await context.execute('await stop(); for (;;);')).error.code).toBe('cancelled');
});
