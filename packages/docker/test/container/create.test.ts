import { join } from 'node:path';
import Docker from 'dockerode';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test/support/scratch.js';
import { createContainer } from '../../src/container/create.js';
import { fakeEngine } from '../fake-engine.js';

async function createWarnedOf(warning) {
  const socketPath = join(scratchFolder(), 'sock');
  await fakeEngine(socketPath, () => ({ Id: 'a', Warnings: [warning] }));
  return createContainer(new Docker({ socketPath, host: undefined, protocol: 'http' }), 'a', {});
}

test.for([
  'Your kernel does not support swap limit capabilities or the cgroup is not mounted. Memory limited without swap.',
  'Your kernel does not support PIDs limit capabilities or the cgroup is not mounted. PIDs limit discarded.',
])('a dropped limit is an error: %s', async (warning) => {
  await expect(createWarnedOf(warning)).rejects.toMatchObject({
    code: 'LIMIT_UNENFORCEABLE',
    message: expect.stringContaining(warning),
  });
});

test('a warning that concerns no limit is not an error', async () => {
  await expect(createWarnedOf('IPv4 forwarding is disabled. Networking will not work.')).resolves.toBeUndefined();
});
