// Checks of a command's Pod, for the promises that a Pod keeps in another way than a Docker container does.

import { RUNNER_ALLOWANCE } from '@hardwall/protocol/container';
import { assertAtMost, assertEqual, CheckUntried } from '../assertions.js';
import type { Check } from '../check.js';
import { COMMAND_LIMITS } from '../harness.js';
import type { PromiseName } from '../promises.js';
import type { Call } from './assemble.js';
import { EAFNOSUPPORT } from './errno.js';
import { viewOf, WRITABLE } from './inside.js';
import { nodeCommand } from './node-command.js';
import { errnosOf, runCalls, runScript } from './programs.js';
import { readFiles } from './scripts.js';

const [AF_UNIX, SOCK_STREAM] = [1, 1];
/** Linux has 46 address families so far. */
const FAMILIES = Array.from({ length: 64 }, (_, family) => family);
const PROCESS_TRIES = 2 * COMMAND_LIMITS.pids;

/** Runs in the Pod. Each worker of libuv's pool is a thread, and Node aborts if it cannot start them all. */
function startPool(): Promise<string> {
  return process
    .getBuiltinModule('node:fs/promises')
    .stat('/')
    .then(() => 'started');
}

export function podChecks(): Check[] {
  const check = (promise: PromiseName, name: string, run: Check['run']): Check => ({
    promise,
    place: 'command',
    name,
    run,
    inPod: true,
  });
  return [
    check('network', 'no socket can be made but a Unix one', async (harness) => {
      const calls = FAMILIES.map((family): Call => ['socket', family, SOCK_STREAM]);
      const errnos = errnosOf((await runCalls(harness, 'command', [calls]))[0]!);
      assertEqual(
        'families that are not refused',
        FAMILIES.filter((at) => errnos[at] !== EAFNOSUPPORT),
        [AF_UNIX],
      );
    }),
    check('files', 'only scratch space can be written', async (harness) => {
      assertEqual('writable folders', (await viewOf(harness, 'command')).writable.toSorted(), WRITABLE.command);
    }),
    check('files', 'there is no token, and no address of the cluster', async (harness) => {
      const { mounts, environment, resolver } = await viewOf(harness, 'command');
      assertEqual('mounts of secrets', mounts.match(/\S*secrets\S*/g) ?? [], []);
      assertEqual(
        'variables',
        Object.keys(environment).filter((name) => name.includes('_SERVICE_')),
        [],
      );
      assertEqual('the resolver', resolver.trim(), 'nameserver 127.0.0.1');
    }),
    check('limits', "the Pod's cgroup bounds memory, swap and CPU", async (harness) => {
      const files = ['memory.max', 'memory.swap.max', 'cpu.max'].map((name) => `/sys/fs/cgroup/${name}`);
      const texts = await runScript(harness, 'command', readFiles, [...files, '/proc/meminfo']);
      const [memory = '', swap = '', cpu = '', node = ''] = texts;
      if (!memory) throw new CheckUntried('the Pod shows no cgroup v2');
      const [quota, period] = cpu.split(' ').map(Number) as [number, number];
      assertEqual('the CPUs', quota / period, COMMAND_LIMITS.cpus);
      // On a node that has no swap, the kubelet sets no limit on it.
      if (!/^SwapTotal:\s+0 kB/m.test(node)) assertEqual('the limit on swap', swap.trim(), '0');
      const allowedMb = COMMAND_LIMITS.memoryMb + RUNNER_ALLOWANCE.memoryMb;
      return assertAtMost('the memory', parseInt(memory) / 2 ** 20 || Infinity, allowedMb, 'MiB');
    }),
    check('limits', 'threads past the limit are refused', async (harness) => {
      const workspace = await harness.workspace();
      const starts = async (threads: number): Promise<boolean> => {
        const env = { UV_THREADPOOL_SIZE: String(threads) };
        return (await workspace.exec({ ...nodeCommand(startPool, undefined), env })).stdout.includes('started');
      };
      assertEqual(
        'whether a few threads start, and too many',
        [await starts(2), await starts(PROCESS_TRIES)],
        [true, false],
      );
    }),
  ];
}
