// What `doctor` and `verify` ask of a cluster's API server, and of a first Pod.

import { DEFAULT_LIMITS, runnerMemoryBytes } from '@hardwall/protocol';
import type { Sandbox, SandboxOptions } from '@hardwall/sdk';
import { nodeCommand } from './probe/node-command.js';

export type Cluster = NonNullable<SandboxOptions['kubernetes']>;

const REQUEST_MS = 30_000;

/** We may not read the nodes, so a command tells their architecture. */
export async function architectureOf(sandbox: Sandbox, { runnerImage }: Cluster): Promise<string> {
  const command = nodeCommand(() => process.arch, undefined);
  const result = await sandbox.exec({ ...command, image: runnerImage, limits: { timeoutMs: 600_000 } });
  if (result.status !== 'ok') throw new Error(`a command failed in a Pod: ${result.error.message}`);
  return (JSON.parse(result.stdout) as string).replace('x64', 'amd64');
}

/** Asks whether the namespace would admit our Pod, and one that may run as root. Neither is created. */
export async function askAdmission(cluster: Cluster): Promise<{ server: string; restricted: boolean }> {
  const { Api, runnerPod } = await import('@hardwall/kubernetes');
  const api = await Api.open(cluster.namespace);
  const pod = runnerPod({ ...cluster, startMs: REQUEST_MS }, { memoryBytes: runnerMemoryBytes(DEFAULT_LIMITS) });
  const ask = (): Promise<unknown> => api.send('POST', '?dryRun=All', AbortSignal.timeout(REQUEST_MS), pod);
  await ask();
  delete pod.spec!.securityContext;
  const restricted = await ask().then(
    () => false,
    (error: Error) => error.message.includes('violates PodSecurity') || Promise.reject(error),
  );
  return { server: api.server, restricted };
}
