// The child process that hosts one contender. It times each workload whose name the parent sends.

import assert from 'node:assert/strict';
import { time, uniqueSource } from './measure.mjs';
import { tools, workloads } from './workloads.mjs';

/** @type {{ default: import('./workloads.mjs').Contender }} */
const { default: run } = await import(`./contenders/${process.argv[2]}.mjs`);

process.on('message', async (/** @type {string} */ name) => {
  const workload = workloads[name];
  assert.ok(workload, `There is no workload named ${name}.`);
  const given = Object.fromEntries(Object.entries(tools).filter(([key]) => workload.tools?.includes(key)));
  process.send?.(await time(() => run(uniqueSource(workload.code), given), workload.answer, workload));
});
process.on('disconnect', () => process.exit());
process.send?.('ready');
