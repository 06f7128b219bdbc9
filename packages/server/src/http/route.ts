import type { HttpBindings } from '@hono/node-server';
import type { Service } from '../daemon/service.js';
import type { Answer } from './answer.js';
import type { Caller } from './caller.js';
import type { Exchange } from './exchange.js';
import type { SchemaName } from './schemas.js';
import type { AnswerStream, Events } from './stream.js';

/** One admitted request, as a route sees it. */
export interface Call {
  service: Service;
  caller: Caller;
  exchange: Exchange;
  incoming: HttpBindings['incoming'];
  params: { id: string; path: string };
  /** Its `Idempotency-Key`. */
  key: string | undefined;
  /** Aborts if the client leaves before it has its answer, unless it can come back for that with its key. */
  signal: AbortSignal;
  /** Present if the client asked for server-sent events. */
  events: Events | undefined;
  /** The body of an answer that is not JSON. */
  stream: AnswerStream;
  /** The request holds its share of the identity's quota until this settles, which may be after its answer. */
  outlasting?: Promise<unknown>;
}

/** Both the server and the OpenAPI document are made from these. */
export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** In OpenAPI's form. `{path}` takes all the rest. */
  path: string;
  /** Its name in the document, the log and the metrics. */
  op: string;
  summary: string;
  takes?: SchemaName | 'bytes';
  /** Whether a request may have no body, which then stands for `{}`. */
  bodyOptional?: true;
  /** With `results`, it runs a program, so it may also give `Paused`, and can send events. */
  gives?: SchemaName | 'bytes' | { results: SchemaName };
  /** Whether this is a step of work that has been admitted already, so that it does not count as a call. */
  followsUp?(params: Call['params']): boolean;
  /** `body` has been validated, and has the values that its JSON stands for. */
  handle(call: Call, body: never): Promise<Answer>;
}
