import { HardwallError, invalidOptions, MIB } from '@hardwall/protocol';
import { traceFrom } from '@hardwall/sdk/remote';
import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import type { Authenticator } from '../daemon/authenticator.js';
import type { Identity, Service } from '../daemon/service.js';
import { requestTooLarge } from '../wire/size.js';
import { errorAnswer, type Answer } from './answer.js';
import { Caller } from './caller.js';
import { Exchange } from './exchange.js';
import { openApiDocument } from './openapi.js';
import { performOnce } from './perform.js';
import type { Call, Route } from './route.js';
import { routes } from './routes/index.js';
import { refusalOf } from './status.js';
import { AnswerStream, Events } from './stream.js';
import { SchemaThreads } from './tools/schema-threads.js';

/** What a file holds of the daemon's memory while it is streamed. */
const STREAM_BYTES = MIB / 2;
const NO_RESERVATION = { grow: () => {}, release: () => {} };

function refuse(error: HardwallError, instead?: number): Response {
  const { status, headers, body } = refusalOf(error);
  return new Response(body, { status: instead ?? status, headers });
}

/** Gives a signal that aborts if the client leaves before `stop` is called. */
function watchClient({ signal: closed }: Exchange): { signal: AbortSignal; stop(): void } {
  const controller = new AbortController();
  const abort = (): void => controller.abort(new HardwallError('CONNECTION_LOST', 'the client has gone.'));
  closed.addEventListener('abort', abort);
  return { signal: controller.signal, stop: () => closed.removeEventListener('abort', abort) };
}

/** The HTTP API. It admits each request, hands it to its route, and sends the answer. */
export class Api {
  readonly fetch: Hono<{ Bindings: HttpBindings }>['fetch'];
  readonly #service: Service;
  readonly #authenticator: Authenticator;
  readonly #threads = new SchemaThreads();
  readonly #callers = new WeakMap<Identity, Caller>();

  constructor(service: Service, authenticator: Authenticator) {
    this.#service = service;
    this.#authenticator = authenticator;
    const app = new Hono<{ Bindings: HttpBindings }>();
    for (const route of routes) {
      const pattern = route.path.replace('{id}', ':id').replace('{path}', ':path{.+}');
      app.on(route.method, pattern, (c) => this.#serve(route, c.env, c.req.param() as Call['params']));
    }
    let document: object | undefined;
    this.fetch = app
      .get('/v1/openapi.json', (c) => c.json((document ??= openApiDocument(routes))))
      .notFound(() => refuse(invalidOptions('there is no such route. GET /v1/openapi.json lists them.'), 404))
      .onError((error) => refuse(service.explain(error))).fetch;
  }

  close(): Promise<void> {
    return this.#threads.close();
  }

  /** This comes before the body is read, so that the quota bounds what is being received too. */
  #admit(name: string, route: Route, http: HttpBindings, params: Call['params']): Exchange {
    const service = this.#service;
    const { requestBytes } = service.policy;
    const streamed = route.takes === 'bytes' || route.gives === 'bytes';
    const bytes = streamed ? STREAM_BYTES : Number(http.incoming.headers['content-length'] ?? 0);
    if (!streamed && bytes > requestBytes) throw requestTooLarge(requestBytes);
    const identity = service.identity(name);
    const followsUp = route.followsUp?.(params) ?? false;
    // No quota may refuse a request that only frees a worker.
    const reservation =
      followsUp && route.method === 'DELETE' ? NO_RESERVATION : identity.quota.admit(bytes, !followsUp);
    return new Exchange(service, identity, http, reservation);
  }

  async #serve(route: Route, http: HttpBindings, params: Call['params']): Promise<Response> {
    const service = this.#service;
    const { incoming, outgoing } = http;
    let name: string | undefined;
    let exchange: Exchange;
    try {
      name = await this.#authenticator.identify(incoming);
      exchange = this.#admit(name, route, http, params);
    } catch (thrown) {
      const error = service.explain(thrown);
      service.refused(error, { identity: name, transport: 'http', remoteAddress: incoming.socket.remoteAddress });
      return refuse(error);
    }

    const { identity } = exchange;
    const caller = this.#callers.get(identity) ?? new Caller(identity, service.policy, this.#threads);
    this.#callers.set(identity, caller);
    const wantsEvents =
      typeof route.gives === 'object' && /\btext\/event-stream\b/i.test(incoming.headers.accept ?? '');
    const stream = new AnswerStream(
      service,
      exchange,
      outgoing,
      wantsEvents ? 'text/event-stream' : 'application/octet-stream',
    );
    const events = wantsEvents ? new Events(stream, incoming) : undefined;
    // Reading or replacing a file is safe to repeat as it is.
    const repeatable = route.method === 'GET' || route.method === 'PUT';
    const key = repeatable ? undefined : (incoming.headers['idempotency-key'] as string | undefined);
    const client = watchClient(exchange);
    if (key !== undefined) client.stop();

    const call: Call = { service, caller, exchange, incoming, params, key, signal: client.signal, events, stream };
    const info = { op: route.op, transport: 'http', parent: traceFrom(incoming.headers) } as const;
    const answer: Answer = await service
      .serve(
        identity,
        info,
        () => performOnce(call, route),
        ({ outcome }) => outcome,
      )
      .catch(errorAnswer);
    client.stop();
    void Promise.resolve(call.outlasting).then(() => exchange.release());

    const { status, headers, json } = answer;
    if (events?.finish(answer)) return RESPONSE_ALREADY_SENT;
    if (!stream.started) return json ? exchange.respond(json, status, headers) : new Response(null, { status });
    // A file that failed midway must not look whole.
    if (json) outgoing.destroy();
    return RESPONSE_ALREADY_SENT;
  }
}
