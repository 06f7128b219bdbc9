import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Capture } from '../../src/exec/capture.js';

test('however a stream is cut up, its text is whole or is a clean head and tail', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', '\n', 'é', '€', '😀', '\ufeff'), maxLength: 60, size: 'max' });
  await fc.assert(
    fc.property(text, fc.integer({ min: 1, max: 9 }), fc.nat(150), (whole, step, limit) => {
      const bytes = Buffer.from(whole);
      const capture = new Capture(limit);
      for (let at = 0; at < bytes.length; at += step) capture.push(bytes.subarray(at, at + step));

      expect(capture.truncated).toBe(bytes.length > limit);
      if (!capture.truncated) return void expect(capture.text()).toBe(whole);
      const clean = (part) => part.toString().replaceAll('\ufffd', '');
      const head = bytes.subarray(0, Math.ceil(limit / 2));
      const tail = bytes.subarray(bytes.length - Math.floor(limit / 2));
      expect(capture.text()).toBe(clean(head) + clean(tail));
    }),
    { seed: 1, numRuns: 500 },
  );
});
