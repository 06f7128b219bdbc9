import { join } from 'node:path';
import { inspect } from 'node:util';
import Docker from 'dockerode';
import { expect, test, vi } from 'vitest';
import { scratchFolder } from '../../../../test/support/scratch.js';
import { agentFor } from '../../src/connect/transport.js';
import { fakeEngine } from '../fake-engine.js';

test("a request does not walk the client's open connections", async () => {
  const path = join(scratchFolder(), 'sock');
  await fakeEngine(path);
  const agent = agentFor({ kind: 'socket', path });
  const walked = vi.fn();
  agent.sockets.other = [{ [inspect.custom]: walked }];
  const docker = new Docker({ agent, socketPath: 'engine', host: undefined, protocol: 'http' });
  expect(await docker.version()).toMatchObject({ ApiVersion: '1.41' });
  expect(walked).not.toHaveBeenCalled();
});
