import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';

const program = `input.map((text) => {
  try {
    return Array.from(atob(text), (character) => character.charCodeAt(0));
  } catch (error) {
    return error instanceof DOMException && error.name === 'InvalidCharacterError' ? null : String(error);
  }
})`;

/** @type {import('../conformance.mjs').Suite} */
export default async function* ({ data, sandbox, tiers }) {
  /** @type {[text: string, bytes: number[] | null][]} */
  const cases = JSON.parse(readFileSync(join(data, 'wpt/base64.json'), 'utf8'));
  for (const [tier, options] of tiers) {
    const result = await sandbox.run(program, { ...options, input: cases.map(([text]) => text) });
    if (result.status !== 'ok') throw new Error(`${result.status}: ${result.error.message}`);
    const decoded = /** @type {unknown[]} */ (result.value);
    const failures = cases
      .filter(([, bytes], at) => !isDeepStrictEqual(decoded[at], bytes))
      .map(([text]) => JSON.stringify(text));
    yield {
      name: `atob, ${tier}`,
      passed: cases.length - failures.length,
      total: cases.length,
      needed: cases.length,
      failures,
    };
  }
}
