// Reads the container's cgroup counters, which show what a command used and which limit stopped it.

import { existsSync, openSync, readSync } from 'node:fs';

export interface Counters {
  /** The CPU time of the whole container, including the runner. */
  cpuMs: number | undefined;
  memoryBytes: number | undefined;
  peakBytes: number | undefined;
  /** The part of `memoryBytes` that is not the commands': the page cache, the kernel's own and the runner's. */
  overheadBytes?: number | undefined;
  /** The part of `memoryBytes` that is in the writable folders, or in shared memory. */
  fileBytes?: number | undefined;
  /** The runner's private memory, and how far that is below its own peak. */
  runnerBytes?: number | undefined;
  runnerFreedBytes?: number | undefined;
  /** How many processes were killed because either the container or the host machine ran out of memory. */
  oomKills: number;
  /** How many times the container's own memory limit was reached. */
  memoryLimitHits: number;
  refusedForks: number;
}

const buffer = Buffer.alloc(4096);
const KIB = 1024;

/**
 * Returns a function that reads the file's only number, or the number after `key`. The file is kept open, because a
 * command may later use up the available descriptors.
 */
function counter(path: string, key?: string): () => number | undefined {
  if (!existsSync(path)) return () => undefined;
  const fd = openSync(path, 'r');
  const pattern = new RegExp(key ? `^${key}\\s+(\\d+)` : '^(\\d+)', 'm');
  return () => {
    const match = pattern.exec(buffer.toString('latin1', 0, readSync(fd, buffer, 0, buffer.length, 0)));
    return match ? Number(match[1]) : undefined;
  };
}

export function openCounters(root = '/sys/fs/cgroup'): () => Counters {
  const unified = existsSync(`${root}/cgroup.controllers`);
  const read = unified
    ? {
        cpu: counter(`${root}/cpu.stat`, 'usage_usec'),
        memory: counter(`${root}/memory.current`),
        peak: counter(`${root}/memory.peak`),
        anonymous: counter(`${root}/memory.stat`, 'anon'),
        files: counter(`${root}/memory.stat`, 'shmem'),
        kills: counter(`${root}/memory.events`, 'oom_kill'),
        hits: [counter(`${root}/memory.events`, 'oom')],
        forks: counter(`${root}/pids.events`, 'max'),
      }
    : {
        cpu: counter(`${root}/cpuacct/cpuacct.usage`),
        memory: counter(`${root}/memory/memory.usage_in_bytes`),
        peak: counter(`${root}/memory/memory.max_usage_in_bytes`),
        anonymous: counter(`${root}/memory/memory.stat`, 'rss'),
        files: counter(`${root}/memory/memory.stat`, 'shmem'),
        kills: counter(`${root}/memory/memory.oom_control`, 'oom_kill'),
        hits: [counter(`${root}/memory/memory.failcnt`), counter(`${root}/memory/memory.memsw.failcnt`)],
        forks: counter(`${root}/pids/pids.events`, 'max'),
      };
  const unitsPerMs = unified ? 1e3 : 1e6;
  const [runnerPrivate, runnerResident, runnerPeak] = ['RssAnon:', 'VmRSS:', 'VmHWM:'].map((key) => {
    const kib = counter('/proc/self/status', key);
    return () => (kib() ?? 0) * KIB;
  }) as [() => number, () => number, () => number];

  const readParts = (memoryBytes: number | undefined): Partial<Counters> => {
    const anonymous = read.anonymous();
    if (memoryBytes === undefined || anonymous === undefined) return {};
    const [fileBytes, runnerBytes] = [read.files() ?? 0, runnerPrivate()];
    const overheadBytes = memoryBytes - anonymous - fileBytes + runnerBytes;
    return { overheadBytes, fileBytes, runnerBytes, runnerFreedBytes: runnerPeak() - runnerResident() };
  };

  return () => {
    const cpu = read.cpu();
    // These are read in this order so that memory which grows meanwhile is not counted twice.
    const [peakBytes, memoryBytes] = [read.peak(), read.memory()];
    return {
      cpuMs: cpu === undefined ? undefined : cpu / unitsPerMs,
      memoryBytes,
      peakBytes,
      ...readParts(memoryBytes),
      oomKills: read.kills() ?? 0,
      memoryLimitHits: read.hits.reduce((sum, hits) => sum + (hits() ?? 0), 0),
      refusedForks: read.forks() ?? 0,
    };
  };
}
