// The container's own cgroup counters: the kernel's evidence of what a command used and what stopped it.

import { existsSync, openSync, readSync } from 'node:fs';

export interface Counters {
  /** Of the whole container, the runner included. */
  cpuMs: number | undefined;
  memoryBytes: number | undefined;
  peakBytes: number | undefined;
  /** Processes killed for want of memory, whether the container's or the host's. */
  oomKills: number;
  /** Times that the container's own memory limit was reached. */
  memoryLimitHits: number;
  refusedForks: number;
}

const buffer = Buffer.alloc(4096);

/** Reads a file's lone number, or the one after `key`. The file stays open: a command may use up the descriptors. */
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
