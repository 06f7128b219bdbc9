import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

/** As many as pass in plain Node: 112 and 155 fail their own tests, and 162 needs a package. */
const NEEDED = 161;

export default async function* ({ data, sandbox, tiers }) {
  const text = gunzipSync(readFileSync(join(data, 'humaneval-x/humaneval_js.jsonl.gz'))).toString();
  const tasks = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

  for (const [tier, options] of tiers) {
    const failures = [];
    for (const task of tasks) {
      const { status, error, logs } = await sandbox.run(task.prompt + task.canonical_solution + task.test, options);
      // The programs test with console.assert, which logs and goes on.
      if (logs.some((entry) => entry.text.startsWith('Assertion failed')))
        failures.push(`${task.task_id}: an assertion failed`);
      else if (status !== 'ok') failures.push(`${task.task_id}: ${status}: ${error.message}`);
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
