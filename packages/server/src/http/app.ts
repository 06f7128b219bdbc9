import { invalidOptions, type HardwallError } from '@hardwall/protocol';
import type { ExecRequest, ExecResult, RunOptions, RunResult } from '@hardwall/sdk';
import { parseOptions, traceFrom } from '@hardwall/sdk/remote';
import type { HttpBindings } from '@hono/node-server';
import { Hono, type Context } from 'hono';
import type { Authenticator } from '../daemon/authenticator.js';
import type { Identity, Service } from '../daemon/service.js';
import { oversize } from '../daemon/oversize.js';
import { capCommand, capRun, type ResolvedPolicy } from '../daemon/policy.js';
import type { Reservation } from '../daemon/quota.js';
import { requestTooLarge } from '../wire/size.js';
import { readJson } from './body.js';
import { fromJson, toJson } from './json.js';
import { openApiDocument } from './openapi.js';
import { execBody, runBody } from './schemas.js';
import { refusalOf } from './status.js';

type Env = { Bindings: HttpBindings };
type Result = RunResult | ExecResult;
type Handler = (identity: Identity, policy: ResolvedPolicy, body: object, signal: AbortSignal) => Promise<Result>;

/** A peer that neither sends its body nor reads its answer for this long is dropped. */
const STALL_MS = 60_000;
/** The largest answer that an identity gets while it has more than `bufferBytes` unread. */
const SMALL_ANSWER_BYTES = 64 * 1024;

const eachFromJson = (object: object | undefined, path: string): Record<string, unknown> | undefined =>
  object && Object.fromEntries(Object.entries(object).map(([key, node]) => [key, fromJson(node, `${path}.${key}`)]));

const run: Handler = ({ sandbox }, policy, body, signal) => {
  parseOptions(runBody, body);
  const { code, fetch, input, globals, files, ...rest } = body as RunOptions & { code: string };
  if (fetch && !policy.fetch) {
    throw invalidOptions('this daemon does not fetch. Pass the data as input, or ask its operator for policy.fetch.');
  }
  const data = {
    input: fromJson(input, 'input'),
    globals: eachFromJson(globals, 'globals'),
    files: eachFromJson(files, 'files'),
  } as RunOptions;
  return sandbox.run(code, capRun(policy, { ...rest, ...data, fetch: fetch && policy.fetch, signal }).options);
};

const exec: Handler = ({ sandbox }, policy, body, signal) => {
  parseOptions(execBody, body);
  const { stdin, files, ...rest } = body as ExecRequest;
  const data = { stdin: fromJson(stdin, 'stdin'), files: eachFromJson(files, 'files') } as ExecRequest;
  return sandbox.exec(capCommand(policy, { ...rest, ...data, signal }).request);
};

function stringify(result: Result, maxBytes: number): string {
  const files = result.files && Object.entries(result.files).map(([path, bytes]) => [path, toJson(bytes, maxBytes)]);
  // A program that gives nothing has no `value`, which is what other languages expect.
  const value = 'value' in result && result.value !== undefined ? toJson(result.value, maxBytes) : undefined;
  return JSON.stringify({ ...result, value, files: files && Object.fromEntries(files) });
}

/** Gives the result as JSON or, if that is over `maxBytes`, a smaller result that says so. */
function fit(result: Result, maxBytes: number, limit?: string): { result: Result; bytes: Buffer } {
  try {
    const text = stringify(result, maxBytes);
    if (Buffer.byteLength(text) <= maxBytes) return { result, bytes: Buffer.from(text) };
  } catch (error) {
    // Over the limit, or longer than a string can be.
    if (!(error instanceof RangeError)) throw error;
  }
  const smaller = oversize(result, maxBytes, limit);
  return { result: smaller, bytes: Buffer.from(stringify(smaller, maxBytes)) };
}

export function apiApp(service: Service, authenticator: Authenticator): Hono<Env> {
  const { policy } = service;

  function refuse(error: HardwallError): Response {
    const { status, headers, body } = refusalOf(error);
    return new Response(body, { status, headers });
  }

  async function answer(c: Context<Env>, op: 'run' | 'exec', handler: Handler): Promise<Response> {
    const { incoming, outgoing } = c.env;
    const disconnected = new AbortController();
    const closed = new Promise((resolve) => outgoing.once('close', resolve)).then(() => disconnected.abort());
    let name: string | undefined;
    let identity: Identity;
    let reservation: Reservation;
    try {
      name = await authenticator.identify(incoming);
      const length = Number(incoming.headers['content-length'] ?? 0);
      if (length > policy.requestBytes) throw requestTooLarge(policy.requestBytes);
      identity = service.identity(name);
      // This comes before the body is read, so that the quota bounds what is being received too.
      reservation = identity.quota.admit(length, true);
    } catch (thrown) {
      const error = service.explain(thrown);
      service.refused(error, { identity: name, transport: 'http', remoteAddress: incoming.socket.remoteAddress });
      return refuse(error);
    }

    const { quota } = identity;
    const work = async (): Promise<ReturnType<typeof fit>> => {
      outgoing.setTimeout(STALL_MS);
      const body = await service.untilClosed(readJson(incoming, policy.requestBytes, reservation));
      outgoing.setTimeout(0);
      const result = await handler(identity, policy, body, disconnected.signal);
      const overBudget = quota.unsentBytes > policy.bufferBytes && policy.responseBytes > SMALL_ANSWER_BYTES;
      return overBudget ? fit(result, SMALL_ANSWER_BYTES, 'bufferBytes') : fit(result, policy.responseBytes);
    };
    const info = { op, transport: 'http', parent: traceFrom(incoming.headers) } as const;
    try {
      const { bytes } = await service.serve(identity, info, work, ({ result }) => ({ tier: 'container', ...result }));
      quota.unsentBytes += bytes.length;
      void closed.then(() => (quota.unsentBytes -= bytes.length));
      outgoing.setTimeout(STALL_MS);
      return c.body(bytes as Uint8Array<ArrayBuffer>, 200, { 'content-type': 'application/json' });
    } catch (error) {
      return refuse(error as HardwallError);
    } finally {
      void closed.then(reservation.release);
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
