import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CommandUsage } from '../../src/command/processes/usage.js';
import { openCounters } from '../../src/command/processes/counters.js';

const idle = { cpuMs: 0, memoryBytes: 100, peakBytes: 500, oomKills: 2, memoryLimitHits: 7, refusedForks: 1 };

function after(change, alone = true) {
  const usage = new CommandUsage(idle);
  usage.update({ ...idle, ...change }, alone);
  return usage;
}

function cgroup(files) {
  const root = mkdtempSync(join(tmpdir(), 'cgroup-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return openCounters(root);
}

test("a kill is the command's own OOM only if the container reached its limit", () => {
  expect(after({ oomKills: 3, memoryLimitHits: 8 }).exceededLimit).toBe('memory');
  expect(after({ oomKills: 3 }).exceededLimit).toBe('host-memory');
  expect(after({ memoryLimitHits: 90 }).exceededLimit).toBeUndefined();
});

test.each([
  [900, 'memory'],
  [300, 'host-memory'],
])('a kill at %i bytes of 600, with no hit on the limit that the container can see, is %s', (residentBytes, limit) => {
  const usage = new CommandUsage(idle, 600);
  usage.update({ ...idle, oomKills: 3, peakBytes: residentBytes + 250 }, true);
  usage.memory.noteEnded({ residentBytes, faultedBytes: residentBytes });
  usage.judgeMemory();
  expect(usage.exceededLimit).toBe(limit);
});

test('what earlier commands did is not charged to this one', () => {
  expect(after({})).toMatchObject({ exceededLimit: undefined, memoryBytes: undefined });
  expect(after({ memoryBytes: 150 }).memoryBytes).toBe(50);
  expect(after({ peakBytes: 900 }).memoryBytes).toBe(800);
});

test('a limit exceeded while commands overlap is only a suspicion', () => {
  expect(after({ refusedForks: 2 }, false)).toMatchObject({ exceededLimit: undefined, sharedExceededLimit: 'pids' });
});

test("cgroup v2's files are read in the form that the kernel documents", () => {
  const read = cgroup({
    'cgroup.controllers': 'cpu memory pids\n',
    'cpu.stat': 'usage_usec 2500\nuser_usec 2000\nsystem_usec 500\n',
    'memory.current': '4096\n',
    'memory.events': 'low 0\nhigh 0\nmax 40\noom 3\noom_kill 2\noom_group_kill 0\n',
    'pids.events': 'max 5\n',
  });
  expect(read()).toEqual({
    cpuMs: 2.5,
    memoryBytes: 4096,
    peakBytes: undefined,
    oomKills: 2,
    memoryLimitHits: 3,
    refusedForks: 5,
  });
});

test('with no cgroup in sight, no figure is made up', () => {
  expect(cgroup({})()).toMatchObject({ cpuMs: undefined, memoryBytes: undefined, oomKills: 0 });
});
