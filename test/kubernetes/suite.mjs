import { commandSteps } from './commands.mjs';
import { faultSteps } from './faults.mjs';
import { replicaSteps } from './replicas.mjs';
import { actAsDaemon, applyManifests, noPods, RUNNERS } from './support.mjs';
import { workSteps } from './work.mjs';

/** Shows what a failed step left, and deletes it so that the next step can still pass. */
async function clearUp({ kubectl }, failure) {
  console.log(failure);
  console.log(await kubectl(['get', 'pods', '-n', RUNNERS]).catch(String));
  await kubectl(['delete', 'pods', '--all', '-n', RUNNERS]).catch(console.log);
}

/** Runs the steps whose names hold any of `words`, or all. Returns how many passed. */
export async function runSuite(cluster, words) {
  await applyManifests(cluster, 0);
  await actAsDaemon(cluster);
  const steps = Object.entries({ ...workSteps, ...faultSteps, ...commandSteps, ...replicaSteps }).filter(
    ([name]) => words.length === 0 || words.some((word) => name.includes(word)),
  );
  let passed = 0;
  for (const [name, step] of steps) {
    const since = Date.now();
    // Only the replicas may keep warm Pods after a step.
    const failure = await step(cluster)
      .then(async () => void (name in replicaSteps || (await noPods(cluster))))
      .catch((error) => error);
    console.log(`${failure ? 'FAILED' : 'passed'}  ${name} (${Math.round((Date.now() - since) / 1000)} s)`);
    if (failure) await clearUp(cluster, failure);
    else passed++;
  }
  return { passed, count: steps.length };
}
