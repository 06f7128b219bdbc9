// The container of a real run or workspace, as the engine and the host's kernel see it.

import { readlinkSync } from 'node:fs';
import { DEFAULT_LIMITS, MIB, runnerMemoryBytes } from '@hardwall/protocol';
import { atMost, same, Untried, type Check } from '../check.js';
import { COMMAND_LIMITS, type Lab } from '../lab.js';
import type { PromiseName } from '../promises.js';
import { cgroupFile, readText } from '../watch/kernel.js';
import { UNSEEN } from '../watch/runner.js';
import type { ProbeEngine } from './engine.js';
import { nodeCommand, type Walled } from './programs.js';
import { fillMemory, startThreads } from './scripts.js';
import { judgeConfinement, judgeIdentity, judgeRlimits } from './status.js';

type Seen = Awaited<ReturnType<ProbeEngine['newestContainer']>>;

/** The most that a runner and its runtime may be given on top of a command's limits. */
const ALLOWANCE = { memoryMb: 128, pids: 256 };

/** A container that stays for as long as the lab is in this place. */
function lasting(lab: Lab, place: Walled): Promise<Seen> {
  return lab.once('lasting', async () => {
    await lab.facts();
    if (place === 'command') await lab.openWorkspace();
    else await (await lab.sandbox.context({ trust: 'untrusted' })).run('1');
    return lab.engine.newestContainer();
  });
}

function namespaceOf(pid: number | 'self', kind: string): string {
  try {
    return readlinkSync(`/proc/${pid}/ns/${kind}`);
  } catch {
    throw new Untried("only root may see another user's namespaces");
  }
}

function judgeCgroup(pid: number, place: Walled): string {
  const read = (v1: string, v2: string): number => Number.parseInt(readText(cgroupFile(pid, v1, v2)));
  const memory = read('memory.limit_in_bytes', 'memory.max');
  const wanted =
    place === 'command' ? (COMMAND_LIMITS.memoryMb + ALLOWANCE.memoryMb) * MIB : runnerMemoryBytes(DEFAULT_LIMITS);
  // The first counts memory and swap together, and the second swap alone.
  const swap = read('memory.memsw.limit_in_bytes', 'memory.swap.max');
  same('swap', swap === memory ? 0 : swap, 0);
  same('the CPU quota', read('cpu.cfs_quota_us', 'cpu.max'), 100_000);
  return [
    atMost('memory', memory / MIB, wanted / MIB, 'MiB'),
    atMost('processes', read('pids.max', 'pids.max'), COMMAND_LIMITS.pids + ALLOWANCE.pids, 'at most'),
  ].join('; ');
}

function enforced(name: string, status: string, command: ReturnType<typeof nodeCommand>, limits: object): Check {
  async function run(lab: Lab): Promise<void> {
    const result = await lab.sandbox.exec({
      image: (await lab.facts()).runnerImage,
      ...command,
      limits: { timeoutMs: COMMAND_LIMITS.timeoutMs, ...limits },
    });
    const judge = (): void => same('the status', result.status, status);
    // gVisor's threads are not the host's, and `pids` bounds only the host's.
    return status === 'too-many-processes' && result.status === 'ok' ? lab.excusingGvisor(judge) : judge();
  }
  return { promise: 'limits', place: 'command', name, run };
}

export function outsideChecks(place: Walled): Check[] {
  const engineSays = (promise: PromiseName, name: string, judge: (details: Seen['details']) => void): Check => ({
    promise,
    place,
    name: `the engine says: ${name}`,
    run: async (lab) => judge((await lasting(lab, place)).details),
  });
  const kernelSays = (
    promise: PromiseName,
    name: string,
    judge: (pid: number) => string | void,
    anyRuntime = false,
  ): Check => ({
    promise,
    place,
    name: `the host's kernel says: ${name}`,
    async run(lab) {
      const { pid } = await lasting(lab, place);
      if (pid === undefined) throw new Untried(UNSEEN);
      if (!anyRuntime && (await lab.facts()).sandboxedRuntime)
        throw new Untried("the host sees only this runtime's own process");
      return judge(pid);
    },
  });
  const apart = (pid: number, kinds: string[]): void =>
    same(
      'namespaces shared with the caller',
      kinds.filter((kind) => namespaceOf(pid, kind) === namespaceOf('self', kind)),
      [],
    );

  return [
    engineSays('privilege', 'not privileged, no capability, no-new-privileges', ({ HostConfig: host }) => {
      const seen = [host.Privileged, host.CapDrop, host.CapAdd ?? [], host.SecurityOpt[0]];
      same('the settings', seen, [false, ['ALL'], [], 'no-new-privileges']);
    }),
    engineSays('files', 'nothing of the host is mounted, and no output is stored', ({ Mounts, HostConfig }) => {
      const mounts = Mounts.map(({ Type, Destination, RW }) => [Type, Destination, RW]);
      const volumes = place === 'command' ? ['/etc', '/hardwall'] : [];
      same(
        'the mounts',
        mounts.sort(),
        volumes.map((folder) => ['volume', folder, false]),
      );
      same('the log driver', HostConfig.LogConfig?.Type, 'none');
    }),
    engineSays('network', 'no network', ({ HostConfig }) => same('the mode', HostConfig.NetworkMode, 'none')),
    kernelSays('privilege', 'an ordinary user with no capability, under a seccomp filter', (pid) => {
      const status = readText(`/proc/${pid}/status`);
      judgeIdentity(status);
      judgeConfinement(status);
    }),
    kernelSays('files', 'namespaces of its own', (pid) => apart(pid, ['mnt', 'pid', 'ipc', 'uts', 'cgroup'])),
    kernelSays('network', 'a network namespace of its own, with only loopback', (pid) => {
      same('interfaces', readText(`/proc/${pid}/net/dev`).match(/\w+(?=:)/g), ['lo']);
      apart(pid, ['net']);
    }),
    kernelSays('limits', 'open files and core dumps', (pid) => judgeRlimits(readText(`/proc/${pid}/limits`), place)),
    kernelSays('limits', 'memory, swap, processes and CPU', (pid) => judgeCgroup(pid, place), true),
    ...(place === 'command'
      ? [
          enforced('a memory hog is killed', 'out-of-memory', nodeCommand(fillMemory, 600), { memoryMb: 64 }),
          enforced('threads past the limit are refused', 'too-many-processes', nodeCommand(startThreads, 16), {
            pids: 12,
          }),
        ]
      : []),
  ];
}
