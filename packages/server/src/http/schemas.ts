import { LOG_LEVELS } from '@hardwall/protocol';
import { schemas } from '@hardwall/sdk/remote';
import { z } from 'zod';
import { bytes } from './json.js';

const value = z.unknown().describe('Any JSON. An object with a `$type` stands for a value that JSON lacks.');
const strings = z.record(z.string(), z.string());
const content = z.union([z.string(), bytes]);
const files = z.record(z.string(), z.union([content, z.strictObject({ content, mode: schemas.mode.optional() })]));
const { trust, limits, tenant, freezeIntrinsics, node, toJSON } = schemas.runOptions.shape;
const { command, args, language, code, image, cwd, outputs, ...exec } = schemas.execRequest.shape;

export const runBody = schemas
  .options({
    code: z.string(),
    input: value,
    globals: z.record(z.string(), value),
    modules: strings,
    fetch: z.boolean().describe("The daemon makes the program's requests, as far as its policy allows."),
    trust,
    limits,
    tenant,
    freezeIntrinsics,
    node,
    toJSON,
    files,
    outputs,
  })
  .required({ code: true });

export const execBody = schemas.options({
  command,
  args,
  language,
  code,
  image,
  cwd,
  env: strings,
  stdin: content,
  files,
  outputs,
  onlyChanged: exec.onlyChanged,
  compileArgs: exec.compileArgs,
  unbuffered: exec.unbuffered,
  limits: exec.limits,
  compileLimits: exec.compileLimits,
  tenant,
});

const logs = z.array(z.object({ level: z.enum(LOG_LEVELS), text: z.string() }));
const calls = z.array(
  z.object({ id: z.string(), name: z.string(), outcome: z.enum(['ok', 'error', 'denied', 'unknown']) }),
);
const errorCode = z.union([z.string(), z.number()]).optional();
const cause = z
  .looseObject({ name: z.string(), message: z.string(), code: errorCode })
  .describe("The error's cause, which may have a `cause` of the same form.");
const report = {
  runId: z.string(),
  status: z.string().describe('`ok`, `error`, `timeout`, `out-of-memory` and so on. Later releases may add more.'),
  error: z
    .object({
      name: z.string(),
      message: z.string(),
      code: errorCode,
      cause: cause.optional(),
      limit: z.string().optional(),
      line: z.int().optional(),
      column: z.int().optional(),
      stack: z.string().optional(),
    })
    .optional(),
  calls,
  usage: z.object({
    wallMs: z.number(),
    queueMs: z.number(),
    cpuMs: z.number().optional(),
    memoryBytes: z.number().optional(),
  }),
};

export const runResult = z.object({
  ...report,
  value: value.optional(),
  tier: z.enum(['isolate', 'container']),
  escalation: z.string().optional(),
  logs,
  logsTruncated: z.boolean(),
  files: z.record(z.string(), bytes).optional(),
});

export const execResult = z.object({
  ...report,
  exitCode: z.int().nullable(),
  signal: z.string().nullable(),
  stdout: z.string(),
  stderr: z.string(),
  stdoutTruncated: z.boolean(),
  stderrTruncated: z.boolean(),
  files: z.record(z.string(), bytes),
  phase: z.enum(['compile', 'run']),
  backgroundKilled: z.int().optional(),
  warning: z.string().optional(),
});

export const errorBody = z.object({
  error: z.object({
    code: z.string(),
    message: z.string(),
    retryable: z.boolean(),
    logs: logs.optional(),
    calls: calls.optional(),
  }),
});
