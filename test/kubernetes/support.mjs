// What the steps share. Every address that they use is a server of the test's own.

import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { createSandbox } from 'hardwall';
import { SERVICE_ADDRESS } from '../../scripts/kubernetes/control-plane.mjs';

export const RUNNERS = 'hardwall-runners';
/** Nothing is meant to reach this limit, so it allows for an emulated node on a busy machine. */
export const SLOW_MS = 600_000;
/** All the code and data that the steps send holds this word, and no log may. */
export const PRIVATE = `private${randomUUID().slice(0, 8)}`;
export const limits = { timeoutMs: SLOW_MS };

export async function eventually(what, look) {
  for (const deadline = Date.now() + SLOW_MS; Date.now() < deadline; await sleep(3000)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`Waited too long for ${what}.`);
}

export const podsIn = async ({ kubectl }, namespace = RUNNERS) =>
  JSON.parse(await kubectl(['get', 'pods', '-n', namespace, '-o', 'json'])).items;

export const noPods = (cluster) => eventually('every Pod to go', async () => (await podsIn(cluster)).length === 0);

export function valueOf(result) {
  assert.equal(result.status, 'ok', `${result.error?.message} ${result.stderr ?? ''}`);
  return result.stdout ?? result.value;
}

/** Applies deploy/k8s/pods as it is, but for the names of the images, the size of the pools and the number of replicas. */
export async function applyManifests({ kubectl, folder, images }, replicas) {
  const copy = `${folder}/manifests`;
  cpSync('deploy/k8s/pods', copy, { recursive: true });
  const edit = (file, change) => writeFileSync(`${copy}/${file}`, change(readFileSync(`${copy}/${file}`, 'utf8')));
  const [name, tag] = images.daemon.split(':');
  edit('kustomization.yaml', (text) =>
    text.replace(/newName: .*\n( *)newTag: .*/, `newName: ${name}\n$1newTag: '${tag}'`),
  );
  edit('daemon.yaml', (text) => text.replace('replicas: 2', `replicas: ${replicas}`).replace('cpu: 500m', 'cpu: 100m'));
  edit('config.json', (text) => {
    const config = JSON.parse(text);
    Object.assign(config.kubernetes, { runnerImage: images.runner, startMs: SLOW_MS });
    Object.assign(config.policy, { images: [images.commands], limits: { ...limits, cpuMs: 2 * SLOW_MS } });
    return JSON.stringify({ ...config, pool: { containers: 1 } });
  });
  await kubectl(['apply', '--validate=strict', '--warnings-as-errors', '--kustomize', copy]);
}

/** From here on, this process and its children have only the rights of the daemon's service account. */
export async function actAsDaemon({ kubectl, kubeconfigOf, folder }) {
  const token = await kubectl(['create', 'token', 'hardwall', '-n', 'hardwall', '--duration=12h']);
  process.env.KUBECONFIG = `${folder}/daemon.kubeconfig`;
  writeFileSync(process.env.KUBECONFIG, await kubeconfigOf(token.trim()), { mode: 0o600 });
}

export const sandboxOptions = ({ images }, kubernetes) => ({
  kubernetes: { namespace: RUNNERS, runnerImage: images.runner, startMs: SLOW_MS, ...kubernetes },
  trust: 'untrusted',
  pool: { containers: 1 },
  limits,
  exec: { image: images.commands, limits },
});

export const sandboxOn = (cluster, kubernetes, options) =>
  createSandbox({ ...sandboxOptions(cluster, kubernetes), ...options });

/** Starts a server on loopback that answers 404, and lets Pods reach it at an address of the node. */
export async function listenerOn(cluster) {
  const server = createServer((_, response) => response.writeHead(404).end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await cluster.expose(port, `127.0.0.1:${port}`);
  const listener = {
    host: SERVICE_ADDRESS,
    port,
    connections: 0,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
  server.on('connection', () => listener.connections++);
  return listener;
}

/** Starts a run that waits in its one tool call. */
export async function runInProgress(sandbox) {
  const [called, answer] = [Promise.withResolvers(), Promise.withResolvers()];
  const run = { calls: 0, answer: answer.resolve };
  function effect() {
    run.calls++;
    called.resolve();
    return answer.promise;
  }
  run.outcome = sandbox.run(`await effect('${PRIVATE}')`, { tools: { effect }, limits }).catch((error) => error);
  await Promise.race([called.promise, run.outcome.then((early) => assert.fail(early.message ?? early.error.message))]);
  return run;
}
