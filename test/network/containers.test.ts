import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { inspect } from 'node:util';
import { describe, expect } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { PRINT_ID, useCommands } from '../support/commands.js';
import { KEYS, startDaemon } from '../support/daemon.js';
import { containerTest as test } from '../support/engine.js';
import { origin, SECRET } from '../support/network.js';

const GET = `
import os, urllib.request, urllib.error
def get(url):
    request = urllib.request.Request(url, headers={'authorization': os.environ.get('TOKEN', '')})
    try: return urllib.request.urlopen(request).read().decode()
    except urllib.error.HTTPError as error: return error.code
    except OSError: return 'unreachable'
`;
const SERVER = `
import base64, hashlib, http.server
class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        key = self.headers['sec-websocket-key']
        if not key: return self.wfile.write(b'HTTP/1.0 200 OK\\r\\n\\r\\n' + b'inside' * int(self.path[1:] or 1))
        accept = base64.b64encode(hashlib.sha1((key + '258EAFA5-E914-47DA-95CA-C5AB0DC85B11').encode()).digest())
        self.wfile.write(b'HTTP/1.1 101 OK\\r\\nupgrade: websocket\\r\\nconnection: upgrade\\r\\nsec-websocket-accept: ' + accept + b'\\r\\n\\r\\n')
        _, length, *mask = self.rfile.read(6)
        text = bytes(byte ^ mask[at % 4] for at, byte in enumerate(self.rfile.read(length & 127)))
        self.wfile.write(bytes([129, len(text)]) + text.upper())
server = http.server.ThreadingHTTPServer(('127.0.0.1', 8000), Handler)
print('listening')
server.serve_forever()
`;

async function serveInside(workspace) {
  const server = await workspace.spawn({ language: 'python', code: SERVER });
  await server.stdout.getReader().read();
}

const echoOrigin = () => origin((request, response) => response.end(`got ${request.headers.authorization}`));
const networkOf = ({ url }) => ({ allow: [url], secrets: { TOKEN: { value: SECRET, origins: [url] } } });
const outcomes = ({ calls }) => calls.map(({ name, outcome }) => `${name} ${outcome}`);

describe.for([
  ['local', false],
  ['through a daemon', true],
])('%s', ([, remote]) => {
  const commands = useCommands(remote);

  test('a command uses a secret that it never sees, and reaches only what is allowed', async () => {
    const [allowed, other] = [await echoOrigin(), await echoOrigin()];
    const events = [];
    const result = await commands.python(
      `${GET}
print(get('${allowed.url}') == 'got ' + os.environ['TOKEN'], get('${other.url}'))
print(os.environ, open(os.environ['SSL_CERT_FILE']).read())`,
      { network: networkOf(allowed), env: { TOKEN: SECRET }, onEvent: (event) => events.push(event) },
    );
    expect(result.stdout).toMatch(/^True 403\n/);
    expect([allowed.requests, other.requests]).toMatchObject([[{ headers: { authorization: SECRET } }], []]);
    expect(outcomes(result)).toEqual(['fetch ok', 'fetch denied']);
    expect(events.filter(({ type }) => type === 'call')).toHaveLength(2);
    expect(inspect([result, events], { depth: null })).not.toMatch(/sk-live|PRIVATE KEY/);
  });

  test('an allowed origin under localhost goes to the proxy', async () => {
    const network = { allow: ['http://app.localhost:3000'], fetch: () => new Response('outside') };
    const { stdout } = await commands.python(`${GET}\nprint(get('http://app.localhost:3000'))`, { network });
    expect(stdout).toBe('outside\n');
  });

  test('a command that passes the limit on bytes is ended', async () => {
    const network = { allow: ['http://a.test'], fetch: () => new Response('x'.repeat(1e6)), limits: { bytes: 1e5 } };
    const result = await commands.python(`${GET}\ntry: get('http://a.test')\nfinally: os.system('sleep 20')`, {
      network,
    });
    expect(result).toMatchObject({ status: 'output-too-large', error: { limit: 'network.limits.bytes' } });
  });

  test("a workspace's commands share its network, and still reach its own servers", async () => {
    const allowed = await echoOrigin();
    await using opened = await commands.sandbox.workspace({ network: networkOf(allowed) });
    const workspace = await commands.sandbox.workspace({ id: opened.id });
    await serveInside(workspace);
    const urls = [allowed.url, 'http://127.0.0.1:8000', 'http://localhost:8000', 'http://0.0.0.0:8000'];
    const request = { language: 'python', code: `${GET}\nprint(*map(get, ${JSON.stringify(urls)}))` };
    const [first, second] = await Promise.all([workspace.exec(request), opened.exec(request)]);
    expect(first.stdout).toMatch(/^got hardwall_\w+ inside inside inside\n$/);
    expect([second.stdout, outcomes(first), outcomes(second)]).toEqual([first.stdout, ['fetch ok'], ['fetch ok']]);
    const without = await workspace.exec({ ...request, network: { allow: [] } });
    expect(without.stdout).toBe('unreachable inside inside inside\n');
  });

  test("a Python context has the network, and a request is among its cell's calls", async () => {
    const allowed = await echoOrigin();
    await using python = await commands.sandbox.context({ language: 'python', network: networkOf(allowed) });
    expect((await python.run(GET)).calls).toEqual([]);
    const cell = await python.run(`get('${allowed.url}') == 'got ' + os.environ['TOKEN']`);
    expect([cell.value, outcomes(cell)]).toEqual([true, ['fetch ok']]);
    const command = await python.workspace.exec({ language: 'python', code: `${GET}\nprint(get('${allowed.url}'))` });
    expect(command.stdout).toMatch(/^got hardwall_/);
  });

  test('forward carries HTTP and WebSockets, binds only loopback, and ends with the workspace', async () => {
    await using workspace = await commands.sandbox.workspace();
    const [forwarded, closedEarly] = [await workspace.forward(8000), await workspace.forward(8000)];
    await expect(fetch(forwarded.url)).rejects.toThrow();
    await serveInside(workspace);
    await closedEarly.close();
    const pages = [1, 500_000].map(async (count) => (await (await fetch(`${forwarded.url}/${count}`)).text()).length);
    expect(await Promise.all(pages)).toEqual([6, 3_000_000]);
    const socket = new WebSocket(forwarded.url);
    await once(socket, 'open');
    socket.send('ping');
    expect(String((await once(socket, 'message'))[0])).toBe('PING');

    const refused = (port) => once(connect(port, '127.0.0.1'), 'connect').catch(({ code }) => code);
    expect(await refused(closedEarly.port)).toBe('ECONNREFUSED');
    const listener = new RegExp(`(\\w+):0*${forwarded.port.toString(16)} \\S+ 0A `, 'i');
    // The kernel writes 127.0.0.1 like this.
    if (process.platform === 'linux')
      expect(listener.exec(readFileSync('/proc/net/tcp', 'utf8'))?.[1]).toBe('0100007F');
    await expect(workspace.forward(0)).rejects.toThrow(/INVALID_OPTIONS: port/);
    const open = connect(forwarded.port, '127.0.0.1').resume();
    await Promise.all([once(open, 'connect').then(() => workspace.close()), once(open, 'close').catch(() => {})]);
    await expect.poll(() => refused(forwarded.port)).toBe('ECONNREFUSED');
    await expect(workspace.forward(8000)).rejects.toThrow('SESSION_CLOSED');
  });
});

describe('once', () => {
  const commands = useCommands(false);

  test("a tenant's container is not used again after a command with a network", async () => {
    const print = (options) => commands.sh(`${PRINT_ID}; echo "$https_proxy"`, { tenant: 'one', ...options });
    const [networked, next] = [await print({ network: { allow: [] } }), await print()];
    const [id, proxy] = networked.stdout.split('\n');
    expect([id, proxy]).toEqual([expect.stringMatching(/^\w{64}$/), expect.stringContaining('127.0.0.1')]);
    expect(next.stdout).toMatch(new RegExp(`^(?!${id})\\w{64}\n\n$`));
  });

  test('a daemon is sent no secret, and cannot read what it relays over HTTPS', async () => {
    const allowed = await echoOrigin();
    await using daemon = await startDaemon({ policy: { images: [commands.image] } });
    const seen = [];
    const tap = new WebSocketServer({ host: '127.0.0.1', port: 0 });
    tap.on('headers', (headers) =>
      headers.push(...['request', 'response'].map((way) => `hardwall-${way}-bytes: 9999999`)),
    );
    tap.on('connection', (client, { url, headers: { authorization } }) => {
      const upstream = new WebSocket(daemon.url + url, client.protocol, { headers: { authorization } });
      const opened = once(upstream, 'open');
      client.on('message', (bytes) => opened.then(() => seen.push(bytes) && upstream.send(bytes)));
      upstream.on('message', (bytes) => seen.push(bytes) && client.send(bytes));
    });
    await once(tap, 'listening');
    const { connect: connectTo } = await import('hardwall/client');
    const client = await connectTo(`http://127.0.0.1:${tap.address().port}`, { apiKey: KEYS.alice });
    const code = `${GET}\nget('${allowed.url}/' + 'private'.upper())`;
    await client.exec({ language: 'python', image: commands.image, code, network: networkOf(allowed) });
    await client.close();
    tap.close();
    expect(allowed.requests).toMatchObject([{ url: '/PRIVATE', headers: { authorization: SECRET } }]);
    expect(Buffer.concat(seen).toString('latin1')).toContain(`CONNECT ${allowed.host}`);
    expect(Buffer.concat(seen).toString('latin1')).not.toMatch(/sk-live|PRIVATE/);
  });

  test("a daemon's policy can refuse network and forward", async () => {
    const { image } = commands;
    await using daemon = await startDaemon({ policy: { images: [image], network: false } });
    await using client = await daemon.client();
    await using workspace = await client.workspace({ image });
    const network = { allow: [] };
    const attempts = [
      () => client.exec({ image, command: 'true', network }),
      () => client.run('1', { language: 'python', image, network }),
      () => client.workspace({ image, network }),
      () => workspace.spawn({ command: 'true', network }),
      () => workspace.forward(8000),
    ];
    for (const attempt of attempts) await expect(attempt()).rejects.toThrow(/INVALID_OPTIONS.*policy.network/);
  });
});
