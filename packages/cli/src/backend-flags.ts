import type { SandboxOptions } from '@hardwall/sdk';
import type { Command } from 'commander';
import { UsageError } from './exit.js';

/** A check may be the first to pull the image on a slow node. */
const START_MS = 600_000;

export interface BackendFlags {
  runtime?: string;
  namespace?: string;
  runnerImage?: string;
}

export const addBackendFlags = (command: Command): Command =>
  command
    .option('--runtime <name>', "the engine's runtime, such as runsc for gVisor, or the Pods' runtime class")
    .option('--namespace <name>', "use Pods in this namespace of kubectl's current cluster, in place of Docker")
    .option('--runner-image <image>', 'with --namespace, what `hardwall image runner` built');

export async function backendOf({
  runtime,
  namespace,
  runnerImage,
}: BackendFlags): Promise<Pick<SandboxOptions, 'kubernetes'> & { runtime?: string | undefined }> {
  if (namespace === undefined && runnerImage === undefined) return { runtime };
  if (namespace === undefined || runnerImage === undefined)
    throw new UsageError('a cluster needs both --namespace and --runner-image.');
  const kubernetes = { namespace, runnerImage, runtimeClass: runtime, startMs: START_MS };
  // This sandbox starts nothing. It reports a bad name once, before any check.
  await (await import('@hardwall/sdk')).createSandbox({ kubernetes }).close();
  return { kubernetes };
}
