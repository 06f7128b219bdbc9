// The promises that are quick to try. verify.test.ts, among the slow suites, tries them all.

import { expect, test } from 'vitest';
import { containerTest } from '../support/engine.js';
import { verify } from './support.js';

const WALL = ['privilege', 'files', 'network', 'seccomp'];

for (const [place, promises] of Object.entries({
  isolate: ['fresh', 'ambient', 'tools', 'seal'],
  container: [...WALL, 'seal'],
  command: WALL,
})) {
  const declare = place === 'isolate' ? test : containerTest;
  declare(`${promises.join(', ')} hold: ${place}`, { timeout: 300_000 }, async () => {
    const { code, checks } = await verify([...promises, '--in', place]);
    expect(checks.filter(({ verdict }) => verdict === 'failed')).toEqual([]);
    expect(checks.filter(({ verdict }) => verdict === 'passed').length).toBeGreaterThan(15);
    const unsealed = checks.filter(({ detail }) => detail.includes('cannot be sealed'));
    if (process.platform === 'linux') expect(unsealed).toEqual([]);
    expect(code).toBe(0);
  });
}
