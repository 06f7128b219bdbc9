import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { loopbackServer } from '../support/http.js';
import { leakChecked, onBothTiers } from '../support/sandbox.js';

test('a malformed origin is named', async () => {
  await using sandbox = leakChecked();
  await expect(sandbox.run('1', { fetch: { allow: ['a.test'] } })).rejects.toThrow(
    /INVALID_OPTIONS.*"a\.test" is not an origin/s,
  );
});

onBothTiers(({ test, sandbox }) => {
  test('fetch is off unless it is turned on, and says so', async () => {
    await using server = await loopbackServer((_, response) => response.end());
    const { error } = await sandbox.run('\nawait fetch(input)', {
      input: server.origin,
      tools: { search: () => 1 },
    });
    expect(error).toMatchObject({ name: 'TypeError', message: expect.stringMatching(/fetch.*search/s), line: 2 });
    expect(server.requests).toEqual([]);
  });

  test('a listed origin is reached from the caller, and no other', async () => {
    await using other = await loopbackServer((_, response) => response.end());
    await using server = await loopbackServer((request, response) =>
      request.url === '/away'
        ? response.writeHead(302, { location: other.origin }).end()
        : response.writeHead(201, { 'x-id': '7' }).end('{"é":1}'),
    );
    const code = `const response = await fetch(new URL('/items', input), { method: 'post', headers: { 'X-Key': 'k' }, body: 'né' });
      const refusal = await fetch(input + '/away').catch((error) => [error instanceof TypeError, error.code]);
      return [response.status, response.url, response.headers.get('X-Id'), await response.json(), refusal]`;
    const result = await sandbox.run(code, { input: server.origin, fetch: { allow: [server.origin] } });
    expect(result.value).toEqual([201, `${server.origin}/items`, '7', { é: 1 }, [true, 'FETCH_NOT_ALLOWED']]);
    expect(server.requests[0]).toMatchObject({ method: 'POST', body: 'né', headers: { 'x-key': 'k' } });
    expect(other.requests).toEqual([]);
  });

  test('true does not reach loopback', async () => {
    await using server = await loopbackServer((_, response) => response.end());
    const { error } = await sandbox.run('await fetch(input)', { input: server.origin, fetch: true });
    expect(error.message).toMatch(/loopback or private/);
    expect(server.requests).toEqual([]);
  });

  test("the caller's function answers, with bytes whole, and its error arrives without its stack", async () => {
    const fetch = async (request) => {
      if (request.method === 'GET') throw Object.assign(new Error('not today'), { code: 'CLOSED' });
      return new Response(await request.arrayBuffer());
    };
    const code = `const echo = await fetch('https://a.test', { method: 'PUT', body: Uint8Array.of(9, 0, 255).subarray(1) });
      const { message, code, stack } = await fetch('https://a.test').catch((error) => error);
      return { bytes: await echo.bytes(), message, code, stack }`;
    const { value } = await sandbox.run(code, { fetch });
    expect(value).toMatchObject({ bytes: Uint8Array.of(0, 255), message: 'not today', code: 'CLOSED' });
    expect(value.stack).not.toContain('fetch.test');
  });

  test('a body past payloadBytes is an error that the guest can catch', async () => {
    const fetch = () => new Response(new Uint8Array(10_001));
    const code = `return fetch('https://a.test').catch((error) => error.message)`;
    expect((await sandbox.run(code, { fetch, limits: { payloadBytes: 10_000 } })).value).toMatch(/payloadBytes/);
  });

  test("the guest's signal aborts the caller's request while the run goes on", async () => {
    const asked = Promise.withResolvers();
    const fetch = vi.fn((request) => {
      asked.resolve(request);
      return new Promise(() => {});
    });
    const tools = {
      asked: () => asked.promise.then(() => {}),
      aborted: () => asked.promise.then(({ signal }) => signal.aborted),
    };
    const code = `const early = await fetch('https://a.test', { signal: AbortSignal.abort('early') }).catch((reason) => reason);
      const controller = new AbortController(), pending = fetch('https://a.test', { signal: controller.signal });
      await asked(); controller.abort();
      return [early, await pending.catch((error) => error.name), await aborted()]`;
    expect((await sandbox.run(code, { fetch, tools })).value).toEqual(['early', 'AbortError', true]);
    expect(fetch).toHaveBeenCalledOnce();
  });

  test("the wait counts against the run, and the run's end closes the connection", async () => {
    let closed;
    await using server = await loopbackServer((_, response) => (closed = once(response, 'close')));
    const options = { input: server.origin, fetch: { allow: [server.origin] }, limits: { timeoutMs: 1500 } };
    expect((await sandbox.run('await fetch(input)', options)).status).toBe('timeout');
    expect(server.requests).toHaveLength(1);
    await closed;
  });
});
