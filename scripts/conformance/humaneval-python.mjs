import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { testImage } from '../presets/test-image.mjs';

/** @type {import('../conformance.mjs').Suite} */
export default async function* ({ data, sandbox }) {
  if (!process.env.DOCKER_HOST) return console.log('skip  HumanEval-X Python: it needs a container.');
  const text = gunzipSync(readFileSync(join(data, 'humaneval-x/humaneval_python.jsonl.gz'))).toString();
  const tasks = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const image = await testImage();

  const results = await Promise.all(
    tasks.map((task) =>
      sandbox.exec({ language: 'python', image, code: task.prompt + task.canonical_solution + task.test }),
    ),
  );
  const failures = results.flatMap(({ status, stderr }, at) =>
    status === 'ok' ? [] : `${tasks[at].task_id}: ${status}: ${stderr}`,
  );
  yield {
    name: 'HumanEval-X Python, all at once',
    passed: tasks.length - failures.length,
    total: tasks.length,
    needed: tasks.length,
    failures,
  };
}
