import { invalidOptions, type HardwallError } from '@hardwall/protocol';
import type { ExecRequest, RunOptions } from '@hardwall/sdk';
import { parseOptions, traceFrom } from '@hardwall/sdk/remote';
import type { HttpBindings } from '@hono/node-server';
import { Hono, type Context } from 'hono';
import type { Authenticator } from '../daemon/authenticator.js';
import { capCommand, capRun, type ResolvedPolicy } from '../daemon/policy.js';
import type { Identity, Service } from '../daemon/service.js';
import { requestTooLarge } from '../wire/size.js';
import { Exchange, type Result } from './exchange.js';
import { openApiDocument } from './openapi.js';
import { execBody, runBody } from './schemas.js';
import { refusalOf } from './status.js';
import { readValues } from './values.js';

type Env = { Bindings: HttpBindings };
type Handler = (identity: Identity, policy: ResolvedPolicy, body: object, signal: AbortSignal) => Promise<Result>;

const run: Handler = async ({ sandbox }, policy, body, signal) => {
  parseOptions(runBody, body);
  const { code, fetch, ...rest } = await readValues(body as RunOptions & { code: string });
  if (fetch && !policy.fetch) {
    throw invalidOptions('this daemon does not fetch. Pass the data as input, or ask its operator for policy.fetch.');
  }
  return sandbox.run(code, capRun(policy, { ...rest, fetch: fetch && policy.fetch, signal }).options);
};

const exec: Handler = async ({ sandbox }, policy, body, signal) => {
  parseOptions(execBody, body);
  return sandbox.exec(capCommand(policy, { ...(await readValues(body as ExecRequest)), signal }).request);
};

export function apiApp(service: Service, authenticator: Authenticator): Hono<Env> {
  const { policy } = service;

  function refuse(error: HardwallError): Response {
    const { status, headers, body } = refusalOf(error);
    return new Response(body, { status, headers });
  }

  async function answer(c: Context<Env>, op: 'run' | 'exec', handler: Handler): Promise<Response> {
    const { incoming } = c.env;
    let name: string | undefined;
    let exchange: Exchange;
    try {
      name = await authenticator.identify(incoming);
      const length = Number(incoming.headers['content-length'] ?? 0);
      if (length > policy.requestBytes) throw requestTooLarge(policy.requestBytes);
      const identity = service.identity(name);
      // This comes before the body is read, so that the quota bounds what is being received too.
      exchange = new Exchange(service, identity, c.env, identity.quota.admit(length, true));
    } catch (thrown) {
      const error = service.explain(thrown);
      service.refused(error, { identity: name, transport: 'http', remoteAddress: incoming.socket.remoteAddress });
      return refuse(error);
    }

    const { identity, signal } = exchange;
    const work = async (): ReturnType<Exchange['fit']> =>
      exchange.fit(await handler(identity, policy, await exchange.body(), signal));
    const info = { op, transport: 'http', parent: traceFrom(incoming.headers) } as const;
    try {
      const { bytes } = await service.serve(identity, info, work, ({ result }) => ({ tier: 'container', ...result }));
      return exchange.respond(bytes);
    } catch (error) {
      return refuse(error as HardwallError);
    } finally {
      exchange.release();
    }
  }

  const notFound = refusalOf(invalidOptions('the routes are POST /v1/run, POST /v1/exec and GET /v1/openapi.json.'));
  let document: object | undefined;
  return new Hono<Env>()
    .post('/v1/run', (c) => answer(c, 'run', run))
    .post('/v1/exec', (c) => answer(c, 'exec', exec))
    .get('/v1/openapi.json', (c) => c.json((document ??= openApiDocument())))
    .notFound((c) => c.body(notFound.body, 404, notFound.headers))
    .onError((error) => refuse(service.explain(error)));
}
