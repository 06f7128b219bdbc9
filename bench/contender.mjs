// One contender's process. It times each workload that its parent names.

import { time, unseen } from './measure.mjs';
import { tools, workloads } from './workloads.mjs';

const { default: run } = await import(`./contenders/${process.argv[2]}.mjs`);

process.on('message', async (name) => {
  const workload = workloads[name];
  const given = Object.fromEntries((workload.tools ?? []).map((key) => [key, tools[key]]));
  process.send(await time(() => run(unseen(workload.code), given), workload.answer, workload));
});
process.on('disconnect', () => process.exit());
process.send('ready');
