import { spawnSync } from 'node:child_process';
import { expect, test, vi } from 'vitest';
import { newOwner, ownerState } from '../../src/reap/owner.js';

// Like macOS and Windows, this machine has no /proc.
const home = vi.hoisted(() => ({ birthtimeMs: 1 }));
vi.mock('node:fs', () => {
  const missing = () => {
    throw new Error('ENOENT');
  };
  return { readFileSync: missing, readlinkSync: missing, statSync: () => home };
});

test('without /proc, an owner is dead only if its pid is free on this very machine', () => {
  const { labels } = newOwner();
  const exited = { ...labels, 'hardwall.owner.pid': String(spawnSync(process.execPath, ['--version']).pid) };
  expect(ownerState(exited)).toBe('dead');
  // The pid may have been reused, so a container that stays stopped must still be removed in the end.
  expect(ownerState(labels)).toBe('unknown');

  // Another machine with the same host name.
  home.birthtimeMs = 2;
  expect(ownerState(exited)).toBe('unknown');
});
