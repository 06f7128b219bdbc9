import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

/** This many programs pass in plain Node. Tasks 112 and 155 fail their own tests, and 162 needs a package. */
const NEEDED = 161;

/** @type {import('../conformance.mjs').Suite} */
export default async function* ({ data, sandbox, tiers }) {
  const text = gunzipSync(readFileSync(join(data, 'humaneval-x/humaneval_js.jsonl.gz'))).toString();
  const tasks = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

  for (const [tier, options] of tiers) {
    const failures = [];
    for (const task of tasks) {
      const result = await sandbox.run(task.prompt + task.canonical_solution + task.test, options);
      // The programs check themselves with console.assert, which logs a failure and does not throw.
      if (result.logs.some((entry) => entry.text.startsWith('Assertion failed')))
        failures.push(`${task.task_id}: an assertion failed`);
      else if (result.status !== 'ok') failures.push(`${task.task_id}: ${result.status}: ${result.error.message}`);
    }
    yield {
      name: `HumanEval-X JavaScript, ${tier}`,
      passed: tasks.length - failures.length,
      total: tasks.length,
      needed: NEEDED,
      failures,
    };
  }
}
