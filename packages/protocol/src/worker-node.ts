// Chooses the Node that runs Hardwall's own processes and goes into the runner image. It need not be the app's, because
// the app's process never loads the addon.

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { HardwallError } from './errors.js';

const OLDEST_WORKER_MAJOR = 24;
const OLDEST_APP = { major: 22, minor: 15 };
const PROBE_MS = 60_000;
const PROBE = 'JSON.stringify({ execPath: process.execPath, arch: process.arch, versions: process.versions })';

export type WorkerNode = Pick<NodeJS.Process, 'execPath' | 'arch' | 'versions'>;

const probed = new Map<string, Promise<WorkerNode>>();

const unavailable = (message: string, cause?: unknown): HardwallError =>
  new HardwallError('RUNNER_UNAVAILABLE', message, { cause });

/** Names a runtime. The others claim a version of Node too, but cannot load the addon. */
export function runtimeName({ bun, deno, electron, node }: NodeJS.ProcessVersions): string {
  return bun ? `Bun ${bun}` : deno ? `Deno ${deno}` : electron ? `Electron ${electron}` : `Node ${node}`;
}

const canBeWorker = (versions: NodeJS.ProcessVersions): boolean =>
  runtimeName(versions).startsWith('Node') && parseInt(versions.node) >= OLDEST_WORKER_MAJOR;

/** Says why this process cannot have a local sandbox, if it cannot. */
export function runtimeProblem(): string | undefined {
  const { versions, env } = process;
  if (canBeWorker(versions)) return undefined;
  const needed = `Node ${OLDEST_WORKER_MAJOR} or later is needed to run code, and this is ${runtimeName(versions)}.`;
  const [major = 0, minor = 0] = versions.node.split('.').map(Number);
  if (major < OLDEST_APP.major || (major === OLDEST_APP.major && minor < OLDEST_APP.minor)) {
    return (
      `${needed} Switch to a newer Node (https://nodejs.org), then install hardwall again. ` +
      `From Node ${OLDEST_APP.major}.${OLDEST_APP.minor} on, the app can keep its Node if HARDWALL_NODE names a newer one.`
    );
  }
  if (env.HARDWALL_NODE) return undefined;
  return `${needed} Set HARDWALL_NODE to the path of such a Node, or use a daemon through hardwall/client.`;
}

export function requireNode(): void {
  const problem = runtimeProblem();
  if (problem) throw unavailable(problem);
}

async function probe(command: string): Promise<WorkerNode> {
  const setting = `HARDWALL_NODE is ${JSON.stringify(command)}`;
  const advice = `Set it to the path of the executable of Node ${OLDEST_WORKER_MAJOR} or later.`;
  // A version manager's shim needs the environment. Workers have none, so they use the path that Node itself reports.
  const options = { env: { ...process.env, NODE_OPTIONS: '' }, timeout: PROBE_MS, windowsHide: true };
  let node: WorkerNode;
  try {
    const probing = promisify(execFile)(command, ['-p', PROBE], options);
    probing.child.stdin?.destroy();
    node = JSON.parse((await probing).stdout.trim().split('\n').at(-1)!);
    if (!node.execPath || !node.versions.node) throw new Error('the answer names no Node');
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    const why = typeof code === 'string' ? `could not be started (${code})` : 'did not answer as Node does';
    throw unavailable(`${setting}, which ${why}. ${advice}`, cause);
  }
  if (!canBeWorker(node.versions)) throw unavailable(`${setting}, which is ${runtimeName(node.versions)}. ${advice}`);
  return node;
}

/** Gives the Node that HARDWALL_NODE names, or else the one that runs this process. */
export async function workerNode(): Promise<WorkerNode> {
  requireNode();
  const command = process.env.HARDWALL_NODE;
  if (!command) return process;
  if (!probed.has(command)) {
    const node = probe(command);
    probed.set(command, node);
    node.catch(() => probed.delete(command));
  }
  return probed.get(command)!;
}
