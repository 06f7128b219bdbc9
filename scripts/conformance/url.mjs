import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Runs here on Node's URL, and as source in the guest. Gives null for a URL that is refused. */
function parse({ input, base }) {
  try {
    const url = new URL(input, base ?? undefined);
    const fields = 'href origin protocol username password host hostname port pathname search searchParams hash';
    return Object.fromEntries(fields.split(' ').map((field) => [field, String(url[field])]));
  } catch (error) {
    if (error instanceof TypeError) return null;
    throw error;
  }
}

function isRight(expected, parsed) {
  if (parsed === null || expected.failure) return parsed === null && expected.failure === true;
  return Object.entries(parsed).every(([field, value]) => !(field in expected) || expected[field] === value);
}

export default async function* ({ data, sandbox, tiers }) {
  const entries = JSON.parse(readFileSync(join(data, 'wpt/urltestdata.json'), 'utf8'));
  const cases = entries.filter((entry) => typeof entry !== 'string');
  const inNode = cases.filter((entry) => isRight(entry, parse(entry))).length;

  for (const [tier, options] of tiers) {
    const input = cases.map(({ input, base }) => ({ input, base }));
    const result = await sandbox.run(`return input.map(${parse})`, { ...options, input });
    if (result.status !== 'ok') throw new Error(`${result.status}: ${result.error.message}`);
    const failures = input
      .filter((_, at) => !isRight(cases[at], result.value[at]))
      .map((entry) => JSON.stringify(entry));
    yield {
      name: `URL (Node's own passes ${inNode}), ${tier}`,
      passed: cases.length - failures.length,
      total: cases.length,
      needed: Math.ceil(inNode * 0.99),
      failures,
    };
  }
}
