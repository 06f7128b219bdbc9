import { z } from 'zod';
import type { Route } from './route.js';
import { bodies, type SchemaName } from './schemas.js';

const REFUSALS = {
  400: 'The request is not valid, or asks for more than the policy allows.',
  401: 'The key is missing, wrong or refused.',
  404: 'This identity has no such run, session, snapshot or file.',
  409: 'The run is under way elsewhere or cannot be replayed, or the answer to this repeated request was dropped.',
  413: 'The body is too large.',
  429: 'This identity is over a quota.',
  500: 'The run failed after it had made a call. Read `error.calls` before you retry it.',
  503: 'The daemon is full, is shutting down, or lacks what the request needs.',
};
const EVENTS =
  'Sent if the request accepts it. Each `log` event has a LogEvent, and each `output` event an OutputEvent. The last ' +
  'is `result`, with what the JSON answer would have been, or `error`, with an Error.';

const ref = (name: SchemaName): object => ({ $ref: `#/components/schemas/${name}` });
const contentOf = (name: SchemaName | 'bytes'): object =>
  name === 'bytes' ? { 'application/octet-stream': {} } : { 'application/json': { schema: ref(name) } };

function success({ gives }: Route): object {
  if (gives === undefined) return { 204: { description: 'Done.' } };
  if (typeof gives === 'string') return { 200: { description: 'Done.', content: contentOf(gives) } };
  const content = {
    'application/json': { schema: { anyOf: [ref('Paused'), ref(gives.results)] } },
    'text/event-stream': { schema: { type: 'string', description: EVENTS } },
  };
  return { 200: { description: 'The program ran. `status` says how it ended, or that it has paused.', content } };
}

function operation(route: Route): object {
  const { method, path, op, summary, takes, bodyOptional } = route;
  const retry = { 'Retry-After': { description: 'Seconds.', schema: { type: 'integer' } } };
  const refusals = Object.entries(REFUSALS).map(([status, description]) => [
    status,
    { description, content: contentOf('Error'), ...(['429', '503'].includes(status) && { headers: retry }) },
  ]);
  const text = { type: 'string' };
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: text,
  }));
  const key = {
    name: 'Idempotency-Key',
    in: 'header',
    description: 'Makes a repeat give the first answer.',
    schema: text,
  };
  return {
    operationId: op,
    summary,
    parameters: method === 'POST' || method === 'DELETE' ? [...inPath, key] : inPath,
    requestBody: takes && { required: !bodyOptional, content: contentOf(takes) },
    responses: { ...success(route), ...Object.fromEntries(refusals) },
  };
}

export function openApiDocument(routes: Route[]): object {
  const schemas = Object.entries(bodies).map(([name, schema]) => [name, z.toJSONSchema(schema, { io: 'input' })]);
  const paths: Record<string, object> = {};
  for (const route of routes)
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operation(route) };
  return {
    openapi: '3.1.0',
    info: { title: 'Hardwall', version: '1' },
    security: [{ key: [] }],
    paths,
    components: { schemas: Object.fromEntries(schemas), securitySchemes: { key: { type: 'http', scheme: 'bearer' } } },
  };
}
