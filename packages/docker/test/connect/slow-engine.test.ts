import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { ENGINE_ALIVE_CHANNEL } from '@hardwall/protocol/image-progress';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../../test/support/scratch.js';
import { connect } from '../../src/connect/connect.js';
import { post } from '../../src/connect/request.js';

/** Connects to an engine that takes `versionMs` for its first answer, and answers nothing else by itself. */
async function slowEngine(versionMs = 0) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] });
  const path = join(scratchFolder(), 'engine');
  const server = createServer();
  await once(server.listen(path), 'listening');
  onTestFinished(() => {
    vi.useRealTimers();
    server.close().closeAllConnections();
  });
  const nextResponse = async () => (await once(server, 'request'))[1];
  const connecting = connect([{ name: 'slow', endpoint: () => ({ kind: 'socket', path }) }]);
  const version = await nextResponse();
  vi.advanceTimersByTime(versionMs);
  version.end('{"ApiVersion":"1.41"}');
  const { docker } = await connecting;
  const working = post(docker, '/containers/create', {}, {});
  const work = await nextResponse();
  async function answerPings(count) {
    for (let n = 0; n < count; n++) {
      vi.advanceTimersByTime(10_000);
      (await nextResponse()).end('OK');
      const heard = Promise.withResolvers();
      subscribe(ENGINE_ALIVE_CHANNEL, heard.resolve);
      await heard.promise;
      unsubscribe(ENGINE_ALIVE_CHANNEL, heard.resolve);
    }
  }
  return { working, work, answerPings };
}

test('an engine that is slow to start, and then takes minutes over its work, is waited for', async () => {
  const { working, work, answerPings } = await slowEngine(50_000);
  await answerPings(18);
  work.end('{"Id":"made"}');
  expect(await working).toEqual({ Id: 'made' });
  expect(vi.getTimerCount()).toBe(0);
});

test('an engine that answers no ping is given up on', async () => {
  const { working } = await slowEngine();
  vi.advanceTimersByTime(70_000);
  await expect(working).rejects.toThrow('no answer in 60 s');
});

test('so is one that answers pings, and never finishes', async () => {
  const { working, answerPings } = await slowEngine();
  await answerPings(59);
  vi.advanceTimersByTime(10_000);
  await expect(working).rejects.toThrow('no answer in 600 s');
});
