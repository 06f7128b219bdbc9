// Reads the container's cgroup counters, which show what a command used and which limit stopped it.

import { existsSync, openSync, readSync } from 'node:fs';

export interface Counters {
  /** The CPU time of the whole container, including the runner. */
  cpuMs: number | undefined;
  memoryBytes: number | undefined;
  peakBytes: number | undefined;
  /** How many processes were killed because either the container or the host machine ran out of memory. */
  oomKills: number;
  /** How many times the container's own memory limit was reached. */
  memoryLimitHits: number;
  refusedForks: number;
}

const buffer = Buffer.alloc(4096);

/**
 * Returns a function that reads the file's only number, or the number after `key`. The file is kept open, because a
 * command may later use up the available descriptors.
 */
function counter(path: string, key?: string): () => number | undefined {
  if (!existsSync(path)) return () => undefined;
  const fd = openSync(path, 'r');
  const pattern = new RegExp(key ? `^${key} (\\d+)` : '^(\\d+)', 'm');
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
        kills: counter(`${root}/memory.events`, 'oom_kill'),
        hits: [counter(`${root}/memory.events`, 'oom')],
        forks: counter(`${root}/pids.events`, 'max'),
      }
    : {
        cpu: counter(`${root}/cpuacct/cpuacct.usage`),
        memory: counter(`${root}/memory/memory.usage_in_bytes`),
        peak: counter(`${root}/memory/memory.max_usage_in_bytes`),
        kills: counter(`${root}/memory/memory.oom_control`, 'oom_kill'),
        hits: [counter(`${root}/memory/memory.failcnt`), counter(`${root}/memory/memory.memsw.failcnt`)],
        forks: counter(`${root}/pids/pids.events`, 'max'),
      };
  const unitsPerMs = unified ? 1e3 : 1e6;

  return () => {
    const cpu = read.cpu();
    return {
      cpuMs: cpu === undefined ? undefined : cpu / unitsPerMs,
      memoryBytes: read.memory(),
      peakBytes: read.peak(),
      oomKills: read.kills() ?? 0,
      memoryLimitHits: read.hits.reduce((sum, hits) => sum + (hits() ?? 0), 0),
      refusedForks: read.forks() ?? 0,
    };
  };
}
