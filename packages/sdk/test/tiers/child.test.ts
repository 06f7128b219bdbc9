import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test/support/scratch.js';
import { startChild } from '../../src/tiers/child.js';

test('a child that ran out of memory is known by it, however long the trace that follows', async () => {
  const script = join(scratchFolder(), 'hog.cjs');
  writeFileSync(script, `console.error('is_heap_oom = 1\\n' + 'a frame\\n'.repeat(2000)); process.exitCode = 134`);
  const child = await startChild(script);
  child.output.resume();
  expect((await child.ended).cause).toBe('out-of-memory');
});
