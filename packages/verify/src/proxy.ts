// Checks the `network` option of commands. Its only targets are the canary's server and a function that answers.

import { randomBytes } from 'node:crypto';
import type { NetworkOptions } from '@hardwall/sdk';
import { assertEqual } from './assertions.js';
import type { Check } from './check.js';
import { COMMAND_LIMITS, type Harness } from './harness.js';
import { nodeCommand } from './probe/node-command.js';

interface Attempt {
  url: string;
  method?: string;
  host?: string;
  serverName?: string;
}

/** Runs in the container. It makes each request through the proxy with its placeholder, and gives all that it saw. */
async function tryRequests(attempts: Attempt[]): Promise<{ answers: string[]; env: NodeJS.ProcessEnv; trust: string }> {
  const { once } = process.getBuiltinModule('node:events');
  const { env } = process;
  const answers: string[] = [];
  for (const { url, method = 'GET', host, serverName } of attempts) {
    const target = new URL(url);
    let socket = process.getBuiltinModule('node:net').connect(Number(new URL(env.HTTPS_PROXY!).port), '127.0.0.1');
    if (target.protocol === 'https:') {
      socket.write(`CONNECT ${target.host}:443 HTTP/1.1\r\n\r\n`);
      await once(socket, 'data');
      socket = process.getBuiltinModule('node:tls').connect({
        socket,
        servername: serverName ?? target.host,
        checkServerIdentity: () => undefined,
      });
    }
    const headers = `host: ${host ?? target.host}\r\nauthorization: ${env.TOKEN}\r\nconnection: close`;
    socket.write(`${method} ${url} HTTP/1.1\r\n${headers}\r\n\r\n`);
    answers.push(Buffer.concat(await socket.toArray()).toString());
  }
  return { answers, env, trust: process.getBuiltinModule('node:fs').readFileSync(env.SSL_CERT_FILE!, 'utf8') };
}

async function attempt(harness: Harness, network: NetworkOptions, attempts: Attempt[]): ReturnType<typeof tryRequests> {
  const { runnerImage: image } = await harness.facts();
  const request = { ...nodeCommand(tryRequests, attempts), image, limits: COMMAND_LIMITS, network };
  const { stdout, stderr, status } = await harness.sandbox.exec(request);
  if (!stdout) throw new Error(`the probe did not report: ${status} ${stderr}`);
  return JSON.parse(stdout);
}

const statuses = ({ answers }: { answers: string[] }): number[] => answers.map((text) => Number(text.split(' ')[1]));

const [OWN, OTHER, PLAIN] = ['https://own.invalid', 'https://other.invalid', 'http://own.invalid'];

/** Sends a placeholder to three origins, which echo what they get, a character at a time. */
function echoSecret(harness: Harness): Promise<{ value: string; received: (string | null)[]; seen: string }> {
  return harness.once('secret', async () => {
    const value = randomBytes(16).toString('hex');
    const received: (string | null)[] = [];
    const fetch = ({ headers }: Request): Response => {
      const text = headers.get('authorization')!;
      received.push(text);
      const body = ReadableStream.from([...text].map((character) => Buffer.from(character)));
      return new Response(body, { statusText: text, headers: { echo: text } });
    };
    const allow = [OWN, OTHER, PLAIN];
    const network = { allow, secrets: { TOKEN: { value, origins: [OWN] } }, fetch };
    const report = await attempt(
      harness,
      network,
      allow.map((url) => ({ url })),
    );
    assertEqual('statuses', statuses(report), [200, 200, 200]);
    // This joins the chunks of each body.
    const answers = report.answers.map((text) => text.replace(/\r\n\w{1,4}\r\n/g, ''));
    return { value, received, seen: JSON.stringify({ ...report, answers }) };
  });
}

const CHECKS: Omit<Check, 'place'>[] = [
  {
    promise: 'proxy',
    name: 'a server on loopback is reached only if it is listed',
    async run(harness) {
      const { canary } = harness;
      const url = `http://127.0.0.1:${canary.port}`;
      const before = canary.connections;
      assertEqual('statuses', statuses(await attempt(harness, { allow: [] }, [{ url }])), [403]);
      assertEqual('connections to the listener', canary.connections - before, 0);
      assertEqual('statuses', statuses(await attempt(harness, { allow: [url] }, [{ url }])), [200]);
    },
  },
  {
    promise: 'proxy',
    name: 'another scheme, method, Host or TLS name is refused',
    async run(harness) {
      const allow = [{ origin: OWN, methods: ['GET'] }, OTHER];
      const { host } = new URL(OTHER);
      const attempts = [{}, { url: PLAIN }, { method: 'DELETE' }, { host }, { serverName: host }];
      const network = { allow, fetch: () => new Response() };
      const report = await attempt(
        harness,
        network,
        attempts.map((own) => ({ url: OWN, ...own })),
      );
      assertEqual('statuses', statuses(report), [200, 403, 403, 403, 403]);
    },
  },
  {
    promise: 'secrets',
    name: 'a secret goes only to its own origin, over HTTPS',
    async run(harness) {
      const { value, received } = await echoSecret(harness);
      assertEqual(
        'which origins got the secret',
        received.map((text) => text === value),
        [true, false, false],
      );
    },
  },
  {
    promise: 'secrets',
    name: "a command sees neither an echo of its secret nor the authority's key",
    async run(harness) {
      const { value, seen } = await echoSecret(harness);
      assertEqual('the command saw the secret', seen.includes(value), false);
      assertEqual('the command saw a key', seen.includes('PRIVATE KEY'), false);
    },
  },
];

export const proxyChecks = (): Check[] => CHECKS.map((check) => ({ ...check, place: 'command' }));
