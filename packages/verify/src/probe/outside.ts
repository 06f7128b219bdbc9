// Checks that inspect the container of a real run or workspace from outside, through the engine and the host's kernel.

import { readlinkSync } from 'node:fs';
import { DEFAULT_LIMITS, MIB, runnerMemoryBytes } from '@hardwall/protocol';
import { assertAtMost, assertEqual, CheckUntried } from '../assertions.js';
import type { Check } from '../check.js';
import { COMMAND_LIMITS, type Harness } from '../harness.js';
import type { PromiseName } from '../promises.js';
import { cgroupFile, readText } from '../watch/kernel.js';
import { RUNNER_NOT_VISIBLE } from '../watch/runner.js';
import type { ProbeEngine } from './engine.js';
import { nodeCommand } from './node-command.js';
import type { ContainerPlace } from './programs.js';
import { fillMemory, startThreads } from './scripts.js';
import { assertConfined, assertOnlyLoopback, assertUnprivileged, assertRlimits } from './status.js';

type InspectedContainer = Awaited<ReturnType<ProbeEngine['newestContainer']>>;

/** The most that may be added to a command's limits for the needs of the runner and the container runtime. */
const ALLOWANCE = { memoryMb: 128, pids: 256 };

/** Starts a container that keeps running until the checks move on to another place. */
function longLivedContainer(harness: Harness, place: ContainerPlace): Promise<InspectedContainer> {
  return harness.once('lasting', async () => {
    await harness.facts();
    if (place === 'command') await harness.openWorkspace();
    else await harness.openContext(place, '1');
    return harness.engine.newestContainer();
  });
}

function namespaceOf(pid: number | 'self', kind: string): string {
  try {
    return readlinkSync(`/proc/${pid}/ns/${kind}`);
  } catch {
    throw new CheckUntried("only root may see another user's namespaces");
  }
}

function assertCgroupLimits(pid: number, place: ContainerPlace): string {
  const read = (v1: string, v2: string): number => Number.parseInt(readText(cgroupFile(pid, v1, v2)));
  const memory = read('memory.limit_in_bytes', 'memory.max');
  const wanted =
    place === 'command' ? (COMMAND_LIMITS.memoryMb + ALLOWANCE.memoryMb) * MIB : runnerMemoryBytes(DEFAULT_LIMITS);
  // The cgroup v1 file counts memory and swap together. The v2 file counts swap alone.
  const swap = read('memory.memsw.limit_in_bytes', 'memory.swap.max');
  assertEqual('swap', swap === memory ? 0 : swap, 0);
  assertEqual('the CPU quota', read('cpu.cfs_quota_us', 'cpu.max'), 100_000);
  return [
    assertAtMost('memory', memory / MIB, wanted / MIB, 'MiB'),
    assertAtMost('processes', read('pids.max', 'pids.max'), COMMAND_LIMITS.pids + ALLOWANCE.pids, 'at most'),
  ].join('; ');
}

/** Makes a check that runs a command past one of its limits, and expects the given status. */
function limitCheck(name: string, status: string, command: ReturnType<typeof nodeCommand>, limits: object): Check {
  async function run(harness: Harness): Promise<void> {
    const result = await harness.sandbox.exec({
      image: (await harness.facts()).runnerImage,
      ...command,
      limits: { timeoutMs: COMMAND_LIMITS.timeoutMs, ...limits },
    });
    const judge = (): void => assertEqual('the status', result.status, status);
    // `pids` limits only the host's threads, and a thread inside gVisor is not one of those.
    return status === 'too-many-processes' && result.status === 'ok' ? harness.allowGvisorFailure(judge) : judge();
  }
  return { promise: 'limits', place: 'command', name, run };
}

export function outsideChecks(place: ContainerPlace): Check[] {
  const engineCheck = (
    promise: PromiseName,
    name: string,
    judge: (details: InspectedContainer['details'], harness: Harness) => void | Promise<void>,
  ): Check => ({
    promise,
    place,
    name: `the engine says: ${name}`,
    run: async (harness) => judge((await longLivedContainer(harness, place)).details, harness),
  });
  const kernelCheck = (
    promise: PromiseName,
    name: string,
    judge: (pid: number) => string | void,
    anyRuntime = false,
  ): Check => ({
    promise,
    place,
    name: `the host's kernel says: ${name}`,
    async run(harness) {
      const { pid } = await longLivedContainer(harness, place);
      if (pid === undefined) throw new CheckUntried(RUNNER_NOT_VISIBLE);
      if (!anyRuntime && (await harness.facts()).sandboxedRuntime)
        throw new CheckUntried("the host sees only this runtime's own process");
      return judge(pid);
    },
  });
  const assertSeparateNamespaces = (pid: number, kinds: string[]): void =>
    assertEqual(
      'namespaces shared with the caller',
      kinds.filter((kind) => namespaceOf(pid, kind) === namespaceOf('self', kind)),
      [],
    );

  return [
    engineCheck('privilege', 'not privileged, no capability, no-new-privileges', async (details, harness) => {
      const host = details.HostConfig;
      const dropped = await harness.engine.droppedCapabilities(details);
      const seen = [host.Privileged, dropped, host.CapAdd ?? [], host.SecurityOpt[0]];
      assertEqual('the settings', seen, [false, ['ALL'], [], 'no-new-privileges']);
    }),
    engineCheck('files', 'nothing of the host is mounted, and no output is stored', ({ Mounts, HostConfig }) => {
      // The made-up files are bound from inside a volume of ours, which an engine may be unable to mount.
      const madeUp = Mounts.find(({ Name }) => Name?.startsWith('hardwall-linux-'));
      const mounts = Mounts.filter(({ Source, RW }) => RW || !madeUp || !Source.startsWith(`${madeUp.Source}/`)).map(
        ({ Type, Destination, RW }) => [Type, Destination, RW],
      );
      const volumes = place === 'command' ? ['/etc', '/hardwall', ...(madeUp ? ['/sys/devices'] : [])] : [];
      assertEqual(
        'the mounts',
        mounts.sort(),
        volumes.map((folder) => ['volume', folder, false]),
      );
      assertEqual('the log driver', HostConfig.LogConfig?.Type, 'none');
    }),
    engineCheck('network', 'no network', ({ HostConfig }) => assertEqual('the mode', HostConfig.NetworkMode, 'none')),
    kernelCheck('privilege', 'an ordinary user with no capability, under a seccomp filter', (pid) => {
      const status = readText(`/proc/${pid}/status`);
      assertUnprivileged(status);
      assertConfined(status);
    }),
    kernelCheck('files', 'namespaces of its own', (pid) =>
      assertSeparateNamespaces(pid, ['mnt', 'pid', 'ipc', 'uts', 'cgroup']),
    ),
    kernelCheck('network', 'a network namespace of its own, with only loopback', (pid) => {
      assertOnlyLoopback(readText(`/proc/${pid}/net/dev`).match(/\w+(?=:)/g) ?? []);
      assertSeparateNamespaces(pid, ['net']);
    }),
    kernelCheck('limits', 'open files and core dumps', (pid) => assertRlimits(readText(`/proc/${pid}/limits`), place)),
    kernelCheck('limits', 'memory, swap, processes and CPU', (pid) => assertCgroupLimits(pid, place), true),
    ...(place === 'command'
      ? [
          {
            ...limitCheck('a memory hog is killed', 'out-of-memory', nodeCommand(fillMemory, 600), { memoryMb: 64 }),
            inPod: true,
          },
          limitCheck('threads past the limit are refused', 'too-many-processes', nodeCommand(startThreads, 16), {
            pids: 12,
          }),
        ]
      : []),
  ];
}
