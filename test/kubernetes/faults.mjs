// What happens when the cluster, or the owner of a Pod, fails.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { eventually, listenerOn, noPods, podsIn, RUNNERS, runInProgress } from './support.mjs';
import { sandboxOn, sandboxOptions, valueOf } from './support.mjs';

const setQuota = ({ kubectl }, pods) =>
  kubectl(['patch', '-n', RUNNERS, 'quota/hardwall', '-p', JSON.stringify({ spec: { hard: { pods } } })]).then(() =>
    kubectl(['wait', '-n', RUNNERS, 'quota/hardwall', `--for=jsonpath={.status.hard.pods}=${pods}`]),
  );

/** The run must end with this reason, must not be offered for a retry, and must not have been run again. */
export async function assertLost(run, reason) {
  const error = await run.outcome;
  run.answer();
  assert.match(error.message ?? JSON.stringify(error), reason);
  assert.deepEqual([error.retryable, run.calls], [false, 1]);
}

export const faultSteps = {
  async 'a Pod that is evicted in mid-run is reported, and its effect is not repeated'(cluster) {
    await using sandbox = sandboxOn(cluster);
    const run = await runInProgress(sandbox);
    const [{ metadata }] = await podsIn(cluster);
    const eviction = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name: metadata.name } };
    const path = `/api/v1/namespaces/${RUNNERS}/pods/${metadata.name}/eviction`;
    await cluster.kubectl(['create', '--raw', path, '-f', '-'], JSON.stringify(eviction));
    await assertLost(run, /its Pod was evicted/);
  },

  async 'a Pod that fits no node, or an unknown runtime class, is reported'(cluster) {
    await using sandbox = sandboxOn(cluster, { startMs: 15_000 });
    const unschedulable = {
      code: 'RUNNER_UNAVAILABLE',
      retryable: true,
      message: /Unschedulable.*Insufficient memory/,
    };
    await assert.rejects(sandbox.exec({ command: 'true', limits: { memoryMb: 16_384 } }), unschedulable);
    await using other = sandboxOn(cluster, { runtimeClass: 'none' });
    await assert.rejects(other.run('1'), { retryable: false, message: /RuntimeClass "none" not found/ });
  },

  async 'an image that cannot be pulled is reported'(cluster) {
    using registry = await listenerOn(cluster);
    await using sandbox = sandboxOn(cluster, { runnerImage: `${registry.host}:${registry.port}/none:1` });
    await assert.rejects(sandbox.run('1'), { code: 'IMAGE_MISSING', message: /could not pull .*none:1/ });
  },

  async 'a full quota is reported, or waited out'(cluster) {
    await setQuota(cluster, '0');
    await using patient = sandboxOn(cluster);
    const waiting = patient.run('6 * 7').catch((error) => ({ error }));
    try {
      await using hasty = sandboxOn(cluster, { startMs: 5000 });
      await assert.rejects(hasty.run('1'), { retryable: true, message: /exceeded quota/ });
    } finally {
      await setQuota(cluster, '64');
    }
    assert.equal(valueOf(await waiting), 42);
  },

  async 'an API server that restarts ends a run in progress, and delays a new one'(cluster) {
    await using sandbox = sandboxOn(cluster);
    const run = await runInProgress(sandbox);
    await cluster.killApiServer();
    const next = sandbox.run('6 * 7').catch((error) => ({ error }));
    await cluster.startApiServer();
    await assertLost(run, /the connection to its Pod was cut/);
    assert.equal(valueOf(await next), 42);
  },

  async "a killed owner's Pods end by themselves, and the next owner deletes them"(cluster) {
    const script = `import { createSandbox } from 'hardwall';
      const sandbox = createSandbox(${JSON.stringify(sandboxOptions(cluster))});
      const workspace = await sandbox.workspace({ limits: { cpus: 1, memoryMb: 128 } });
      await workspace.spawn({ command: 'sleep', args: ['3600'] });
      await sandbox.run('await say()', { tools: { say: () => new Promise(() => console.log('busy')) } });`;
    const owner = spawn(process.execPath, ['--input-type=module', '-e', script], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    await Promise.race([once(owner.stdout, 'data'), once(owner, 'exit')]);
    const phases = async () => (await podsIn(cluster)).map(({ status }) => status.phase);
    const before = await phases();
    owner.kill('SIGKILL');
    assert.deepEqual(before, ['Running', 'Running']);
    await eventually('the runners to end', async () => !(await phases()).includes('Running'));

    // This one's own Pod is never admitted, so all that it does is sweep.
    await using next = sandboxOn(cluster, { runtimeClass: 'none' });
    await assert.rejects(next.run('1'));
    await noPods(cluster);
  },
};
