import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { newOwner, ownerState } from '../../src/reap/owner.js';

const { labels } = newOwner();
const exited = { ...labels, 'hardwall.owner.pid': String(spawnSync(process.execPath, ['--version']).pid) };

test('an owner lives as long as its process', () => {
  expect(ownerState(labels)).toBe(process.platform === 'linux' ? 'alive' : 'unknown');
  expect(ownerState(exited)).toBe('dead');
});

test.runIf(process.platform === 'linux')('a later process with the same pid is not the owner', () => {
  expect(ownerState({ ...labels, 'hardwall.owner.birth': '1' })).toBe('dead');
});

test('a pid from another machine or container proves nothing', () => {
  expect(ownerState({ ...exited, 'hardwall.owner.scope': 'elsewhere' })).toBe('unknown');
  expect(ownerState({ ...labels, 'hardwall.owner.pid': '-1' })).toBe('unknown');
});
