import { Validator } from '@cfworker/json-schema';
import { expect } from 'vitest';
import { KEYS } from './daemon.js';

let document;

function requireFit(schema, value, what) {
  const { errors } = new Validator(structuredClone({ ...schema, components: document.components }), '2020-12').validate(
    value,
  );
  expect(errors.slice(0, 5), `${what} against the OpenAPI document`).toEqual([]);
}

/** The document is open to fields that a later release may add. Here each one that is sent must be described. */
function closed(node) {
  if (typeof node !== 'object' || node === null) return node;
  if (Array.isArray(node)) return node.map(closed);
  const copy = Object.fromEntries(Object.entries(node).map(([key, value]) => [key, closed(value)]));
  return node.type === 'object' && node.properties ? { additionalProperties: false, ...copy } : copy;
}

function operationOf(method, path) {
  const matches = (pattern) => new RegExp(`^${pattern.replace('{id}', '[^/]+').replace('{path}', '.+')}$`).test(path);
  return Object.entries(document.paths).find(([pattern]) => matches(pattern))[1][method.toLowerCase()];
}

/** A client of the HTTP API, which fails the test if an answer, or a request that succeeded, differs from the document. */
export function apiOf({ url }, name = 'alice') {
  async function send(method, path, body, { headers, ...init } = {}) {
    document ??= closed(await (await fetch(`${url}/v1/openapi.json`)).json());
    const isJson = body?.constructor === Object;
    const response = await fetch(url + path, {
      method,
      headers: { authorization: `Bearer ${KEYS[name]}`, ...headers },
      body: isJson ? JSON.stringify(body) : body,
      duplex: 'half',
      ...init,
    });
    const operation = operationOf(method, path);
    const described = operation.responses[response.status];
    expect(Object.keys(described.content ?? { none: 1 })).toContain(response.headers.get('content-type') ?? 'none');
    if (response.ok && isJson) requireFit(operation.requestBody.content['application/json'].schema, body, path);
    return { response, schema: described.content?.['application/json']?.schema };
  }

  /** Gives the JSON or the bytes of a success. For a refusal it gives `{ refused, ...error }`, with the status. */
  const ask = (method) => async (path, body, init) => {
    const { response, schema } = await send(method, path, body, init);
    if (!schema) return response.status === 204 ? 204 : Buffer.from(await response.arrayBuffer());
    const json = await response.json();
    requireFit(schema, json, `the answer to ${path}`);
    return response.ok ? json : { refused: response.status, ...json.error };
  };

  async function* events(path, body, { headers, ...init } = {}) {
    const { response, schema } = await send('POST', path, body, {
      ...init,
      headers: { accept: 'text/event-stream', ...headers },
    });
    const named = (title) => ({ $ref: `#/components/schemas/${title}` });
    const schemas = { log: named('LogEvent'), output: named('OutputEvent'), error: named('Error'), result: schema };
    let text = '';
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      const blocks = (text + chunk).split('\n\n');
      text = blocks.pop();
      for (const block of blocks.filter((lines) => lines !== ':')) {
        const [, event, data] = /^event: (\w+)\ndata: ([^\r\n]*)$/.exec(block);
        requireFit(schemas[event], JSON.parse(data), `the event ${event}`);
        yield [event, JSON.parse(data)];
      }
    }
    expect(text).toBe('');
  }

  const post = ask('POST');
  /** Answers the pending calls in order. */
  const resume = ({ runId, pending }, ...answers) =>
    post(`/v1/runs/${runId}/resume`, {
      answers: Object.fromEntries(answers.map((answer, at) => [pending[at].id, answer])),
    });
  return { post, get: ask('GET'), put: ask('PUT'), delete: ask('DELETE'), events, resume };
}

export const withKey = (key) => ({ headers: { 'idempotency-key': key } });
