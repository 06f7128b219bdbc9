// The shipped Deployment: two daemons that run in the cluster, with one PostgreSQL store.

import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { globSync, readFileSync } from 'node:fs';
import { tool } from 'hardwall';
import { connect } from 'hardwall/client';
import { z } from 'zod';
import { freePort } from '../../scripts/kubernetes/control-plane.mjs';
import { assertLost } from './faults.mjs';
import { applyManifests, eventually, limits, noPods, podsIn, PRIVATE, RUNNERS, runInProgress } from './support.mjs';
import { valueOf } from './support.mjs';
import { assertNothingLogged } from './work.mjs';

const isReady = ({ status }) => status.containerStatuses?.[0].ready;

async function deploy(cluster) {
  const apiKey = randomUUID();
  const values = [`--from-literal=api-key=${apiKey}`, `--from-literal=database-url=${cluster.databaseUrl}`];
  await cluster.kubectl(['create', 'secret', 'generic', 'hardwall', '-n', 'hardwall', ...values]);
  await applyManifests(cluster, 2);
  const pods = await eventually('two replicas', async () => {
    const ready = (await podsIn(cluster, 'hardwall')).filter(isReady);
    return ready.length === 2 && ready;
  });
  // The node has no kube-proxy, and each step must choose its replica in any case.
  const reach = async ({ metadata, status }) => {
    const port = await freePort();
    await cluster.reach(port, `${status.podIP}:7420`);
    return { name: metadata.name, sandbox: await connect(`http://127.0.0.1:${port}`, { apiKey, limits }) };
  };
  return Promise.all(pods.map(reach));
}

let first, second;

export const replicaSteps = {
  async 'two replicas become ready'(cluster) {
    [first, second] = await deploy(cluster);
  },

  async 'they run a program, a command and a workspace, and log none of it'(cluster) {
    const command = { image: cluster.images.commands, language: 'shell', limits };
    assert.equal(valueOf(await first.sandbox.exec({ ...command, code: `echo ${PRIVATE}` })), `${PRIVATE}\n`);
    const options = { image: command.image, limits: { ...limits, cpus: 1, memoryMb: 128 }, files: { note: PRIVATE } };
    await using workspace = await second.sandbox.workspace(options);
    assert.equal(valueOf(await workspace.exec({ command: 'cat', args: ['note'] })), PRIVATE);
    const result = await first.sandbox.run('input', { input: PRIVATE });
    assert.deepEqual([valueOf(result), result.tier], [PRIVATE, 'container']);
    await assertNothingLogged(cluster);
  },

  async 'a durable run that paused on one replica resumes on the other'() {
    let sent = 0;
    const tools = { send: () => ++sent, pay: tool({ input: z.string(), needsApproval: true, run: (text) => text }) };
    const paused = await first.sandbox.run(`await send(); await pay('${PRIVATE}')`, { tools, durable: true });
    assert.equal(paused.status, 'paused');
    const resumed = await second.sandbox.resume(paused.runId, { tools, answers: { [paused.pending[0].id]: true } });
    assert.deepEqual([valueOf(resumed), sent], [PRIVATE, 1]);
  },

  async "a runner's Pod is deleted in mid-run"(cluster) {
    const run = await runInProgress(second.sandbox);
    await cluster.kubectl(['delete', 'pods', '--all', '-n', RUNNERS, '--wait=false']);
    await assertLost(run, /something else deleted its Pod/);
  },

  async 'a replica is deleted in mid-run, and the other goes on'(cluster) {
    const run = await runInProgress(first.sandbox);
    // The cordon keeps a third replica from starting, which would only slow the node.
    await cluster.kubectl(['cordon', 'localhost']);
    await cluster.kubectl(['delete', 'pod', first.name, '-n', 'hardwall', '--grace-period=1']);
    await cluster.kubectl(['scale', 'deployment/hardwall', '-n', 'hardwall', '--replicas=1']);
    await cluster.kubectl(['uncordon', 'localhost']);
    await assertLost(run, /connection|daemon/i);
    assert.equal(valueOf(await second.sandbox.run('6 * 7')), 42);
  },

  async 'no Pod is left, and no log of the node or the control plane has any user data'(cluster) {
    await Promise.all([first, second].map(({ sandbox }) => sandbox.close()));
    const finished = ({ status }) => ['Succeeded', 'Failed'].includes(status.phase);
    await eventually("the dead replica's Pods to be swept", async () => !(await podsIn(cluster)).some(finished));
    assert.equal(await cluster.shell(`grep -rl ${PRIVATE} /var/log; test $? = 1`), '');
    await cluster.kubectl(['scale', 'deployment/hardwall', '-n', 'hardwall', '--replicas=0']);
    await noPods(cluster);
    const logs = globSync(`${cluster.folder}/*.log`);
    assert.ok(logs.some((file) => file.endsWith('kube-apiserver.log')));
    assert.deepEqual(
      logs.filter((file) => readFileSync(file).includes(PRIVATE)),
      [],
    );
  },
};
