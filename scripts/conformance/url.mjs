import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** @typedef {{ input: string, base: string | null, failure?: true } & Record<string, unknown>} UrlCase */

/**
 * Parses a URL, and returns null if it is invalid. This runs both here, on Node's URL, and as source text in the guest.
 * @param {UrlCase} urlCase
 */
function parse({ input, base }) {
  try {
    const url = new URL(input, base ?? undefined);
    const fields = 'href origin protocol username password host hostname port pathname search searchParams hash';
    return Object.fromEntries(fields.split(' ').map((field) => [field, String(Reflect.get(url, field))]));
  } catch (error) {
    if (error instanceof TypeError) return null;
    throw error;
  }
}

/**
 * @param {UrlCase} expected
 * @param {ReturnType<typeof parse>} parsed
 */
function isRight(expected, parsed) {
  if (parsed === null || expected.failure) return parsed === null && expected.failure === true;
  return Object.entries(parsed).every(([field, value]) => !(field in expected) || expected[field] === value);
}

/** @type {import('../conformance.mjs').Suite} */
export default async function* ({ data, sandbox, tiers }) {
  /** @type {(string | UrlCase)[]} */
  const entries = JSON.parse(readFileSync(join(data, 'wpt/urltestdata.json'), 'utf8'));
  const cases = entries.filter((entry) => typeof entry !== 'string');
  const inNode = cases.filter((entry) => isRight(entry, parse(entry))).length;

  for (const [tier, options] of tiers) {
    const input = cases.map(({ input, base }) => ({ input, base }));
    const result = await sandbox.run(`return input.map(${parse})`, { ...options, input });
    if (result.status !== 'ok') throw new Error(`${result.status}: ${result.error.message}`);
    const parsed = /** @type {ReturnType<typeof parse>[]} */ (result.value);
    const failures = cases
      .filter((entry, at) => parsed[at] === undefined || !isRight(entry, parsed[at]))
      .map(({ input, base }) => JSON.stringify({ input, base }));
    yield {
      name: `URL (Node's own passes ${inNode}), ${tier}`,
      passed: cases.length - failures.length,
      total: cases.length,
      needed: Math.ceil(inNode * 0.99),
      failures,
    };
  }
}
