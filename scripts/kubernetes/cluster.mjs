// Brings up a cluster of one node, with a PostgreSQL server for its daemons.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPostgres } from '../postgres.mjs';
import { SERVICE_ADDRESS, startControlPlane } from './control-plane.mjs';
import { saveImages } from './images.mjs';
import { startNode } from './node.mjs';

export async function startCluster() {
  await using undo = new AsyncDisposableStack();
  const folder = mkdtempSync(join(tmpdir(), 'hardwall-cluster-'));
  undo.defer(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  const images = await saveImages(folder);
  const plane = undo.adopt(await startControlPlane(folder), async ({ stop }) => void (await stop()));
  const node = undo.adopt(await startNode(folder, plane, images), ({ stop }) => stop());
  const { settings } = undo.adopt(await startPostgres(), ({ stop }) => stop());
  await plane.kubectl(['wait', '--for=create', 'node/localhost', '--timeout=10m']);
  await plane.kubectl(['wait', '--for=condition=Ready', 'node/localhost', '--timeout=10m']);
  // Under emulation, the polling of the kubelet and containerd would otherwise take most of the one processor.
  await node.shell('echo 500 > /sys/fs/cgroup/kubepods/cpu.weight');
  await node.expose(settings.port, `${settings.host}/.s.PGSQL.${settings.port}`);
  const databaseUrl = `postgres://${settings.user}@${SERVICE_ADDRESS}:${settings.port}/${settings.database}`;
  const started = undo.move();
  return { ...plane, ...node, folder, images, databaseUrl, stop: () => started.disposeAsync() };
}
