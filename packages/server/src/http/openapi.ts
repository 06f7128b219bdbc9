import { z } from 'zod';
import { tagged } from './json.js';
import { errorBody, execBody, execResult, runBody, runResult } from './schemas.js';

const REFUSALS = {
  400: 'The body is not valid, or asks for more than the policy allows.',
  401: 'The key is missing, wrong or refused.',
  413: 'The body is too large.',
  429: 'This identity is over its rate or its concurrency.',
  500: 'The run failed after it had made a fetch. Read `error.calls` before you retry it.',
  503: 'The daemon is full, is shutting down, or lacks what the request needs.',
};

const json = (name: string): object => ({ 'application/json': { schema: { $ref: `#/components/schemas/${name}` } } });

function post(operationId: string, summary: string, request: string, result: string): object {
  const retry = { 'Retry-After': { description: 'Seconds.', schema: { type: 'integer' } } };
  const refusals = Object.entries(REFUSALS).map(([status, description]) => [
    status,
    { description, content: json('Error'), ...(['429', '503'].includes(status) && { headers: retry }) },
  ]);
  const ok = { description: 'The program ran. `status` says how it ended.', content: json(result) };
  const requestBody = { required: true, content: json(request) };
  return { post: { operationId, summary, requestBody, responses: { 200: ok, ...Object.fromEntries(refusals) } } };
}

export function openApiDocument(): object {
  const named = {
    RunRequest: runBody,
    RunResult: runResult,
    ExecRequest: execBody,
    ExecResult: execResult,
    TaggedValue: tagged,
    Error: errorBody,
  };
  const schemas = Object.entries(named).map(([name, schema]) => [name, z.toJSONSchema(schema, { io: 'input' })]);
  return {
    openapi: '3.1.0',
    info: { title: 'Hardwall', version: '1' },
    security: [{ key: [] }],
    paths: {
      '/v1/run': post('run', 'Run JavaScript or TypeScript in a fresh isolate', 'RunRequest', 'RunResult'),
      '/v1/exec': post('exec', 'Run a command in a container of its own', 'ExecRequest', 'ExecResult'),
    },
    components: { schemas: Object.fromEntries(schemas), securitySchemes: { key: { type: 'http', scheme: 'bearer' } } },
  };
}
