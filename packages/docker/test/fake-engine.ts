import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname } from 'node:path';
import { onTestFinished } from 'vitest';

/** Starts a fake engine that answers with `reply(url)` as JSON, to test replies that a real engine does not give. */
export async function fakeEngine(path, reply = (_url): unknown => ({ ApiVersion: '1.41', Arch: 'amd64' })) {
  mkdirSync(dirname(path), { recursive: true });
  const server = createServer((request, response) => response.end(JSON.stringify(reply(request.url))));
  await once(server.listen(path), 'listening');
  onTestFinished(() => void server.close());
  return server;
}
