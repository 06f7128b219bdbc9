import { LOG_LEVELS } from '@hardwall/protocol';
import { schemas } from '@hardwall/sdk/remote';
import { z } from 'zod';
import { bytes, tagged } from './json.js';

const value = z.unknown().describe('Any JSON. An object with a `$type` stands for a value that JSON lacks.');
const strings = z.record(z.string(), z.string());
const content = z.union([z.string(), bytes]);
const files = z.record(z.string(), z.union([content, z.strictObject({ content, mode: schemas.mode.optional() })]));
const { trust, tenant, freezeIntrinsics, node, toJSON } = schemas.runOptions.shape;
const { command, args, language, code, image, cwd, outputs, ...exec } = schemas.execRequest.shape;
const { options } = schemas;

const tools = z
  .record(
    z.string(),
    options({
      description: z.string(),
      input: z.looseObject({}).describe("The JSON Schema of the tool's one argument."),
    }),
  )
  .describe("The client's own tools, by name. A call to one pauses the run.");
const network = options({
  allow: z.array(
    z.union([z.string(), z.strictObject({ origin: z.string(), methods: z.array(z.string()).optional() })]),
  ),
  secrets: z.record(z.string(), z.strictObject({ value: z.string(), origins: z.array(z.string()) })),
})
  .required({ allow: true })
  .describe('The daemon reaches these origins for a container, if its policy lists them.');

const cell = {
  input: value,
  globals: z.record(z.string(), value),
  tools,
  modules: strings,
  fetch: z.boolean().describe("The daemon makes the program's requests, as far as its policy allows."),
  packages: z.array(schemas.packageName).describe("The daemon's npm packages, if its policy lists them."),
  trust,
  // These are a run's, and the sizes of a Python container.
  limits: schemas.pythonOptions.shape.limits,
  node,
  toJSON,
  files,
  outputs,
};
const context = {
  ...cell,
  language: z.string().describe('`javascript`, which is the default, `typescript` or `python`.'),
  tenant,
  freezeIntrinsics,
  image,
  env: strings,
  network,
};
const program = {
  command,
  args,
  language,
  code,
  cwd,
  env: strings,
  stdin: content,
  files,
  outputs,
  tools,
  network,
  onlyChanged: exec.onlyChanged,
  compileArgs: exec.compileArgs,
  unbuffered: exec.unbuffered,
};
const from = z.string().describe('The id of a snapshot, whose files, image and limits it starts with.');
const inWorkspace = schemas.workspaceRequest.shape;

const failure = z.union([
  z.string(),
  options({ name: z.string(), message: z.string(), code: z.union([z.string(), z.number()]) }),
]);
const answer = z.union(
  [z.strictObject({ value }), z.strictObject({ error: failure }), z.strictObject({ retry: z.literal(true) })],
  'expected { value }, { error } with a string or { name, message, code }, or { retry: true }',
);

const log = z.object({ level: z.enum(LOG_LEVELS), text: z.string() });
const logs = z.array(log);
const phase = z.enum(['compile', 'run']);
const calls = z.array(
  z.object({ id: z.string(), name: z.string(), outcome: z.enum(['ok', 'error', 'denied', 'unknown', 'pending']) }),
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

const runResult = z.object({
  ...report,
  value: value.optional(),
  tier: z.enum(['isolate', 'container']),
  escalation: z.string().optional(),
  logs,
  logsTruncated: z.boolean(),
  files: z.record(z.string(), bytes).optional(),
  displays: z.array(z.record(z.string(), value)).describe("A Python cell's rich outputs, by MIME type.").optional(),
  displaysTruncated: z.boolean().optional(),
  valueTooLarge: z.literal(true).optional(),
  variablesLost: z.literal(true).optional(),
});

const execResult = z.object({
  ...report,
  exitCode: z.int().nullable(),
  signal: z.string().nullable(),
  stdout: z.string(),
  stderr: z.string(),
  stdoutTruncated: z.boolean(),
  stderrTruncated: z.boolean(),
  files: z.record(z.string(), bytes),
  phase,
  backgroundKilled: z.int().optional(),
  warning: z.string().optional(),
});

const pending = z.object({
  id: z.string().describe('The key of its answer.'),
  name: z.string(),
  args: z.array(value).describe('The one argument, after its schema has passed it.'),
  needs: z.enum(['result', 'review']).describe('`review` is for a fetch that was under way when a daemon died.'),
});

/** A run that is in the store has a result's other fields too. */
const paused = runResult
  .pick({ tier: true, escalation: true, logsTruncated: true, calls: true, usage: true })
  .partial()
  .extend({ status: z.literal('paused'), runId: z.string(), pending: z.array(pending), logs });

const snapshot = z.object({
  id: z.string(),
  bytes: z.int(),
  createdAt: z.iso.datetime(),
  image: z.string(),
  limits: z.record(z.string(), z.number()),
});

const errorBody = z.object({
  error: z.object({
    code: z.string(),
    message: z.string(),
    retryable: z.boolean(),
    logs: logs.optional(),
    calls: calls.optional(),
    runId: z.string().describe('A run that this error interrupted, which can still be resumed.').optional(),
  }),
});

/** Every JSON body, by its name in the OpenAPI document. */
export const bodies = {
  RunRequest: options({ code: z.string(), ...context }).required({ code: true }),
  ExecRequest: options({ ...program, image, limits: exec.limits, compileLimits: exec.compileLimits, tenant }),
  ResumeRequest: options({ answers: z.record(z.string(), answer) }),
  ContextRequest: options({ ...context, from }),
  CellRequest: options({ code: z.string(), ...cell, limits: schemas.limits }).required({ code: true }),
  WorkspaceRequest: options({
    from,
    image,
    language,
    env: strings,
    files,
    network,
    limits: schemas.workspaceOptions.shape.limits,
  }),
  WorkspaceExecRequest: options({ ...program, limits: inWorkspace.limits, compileLimits: inWorkspace.compileLimits }),
  RunResult: runResult,
  ExecResult: execResult,
  AnyResult: z.union([runResult, execResult]),
  Paused: paused,
  Session: z.object({ id: z.string() }),
  Snapshot: snapshot,
  Snapshots: z.object({ snapshots: z.array(snapshot) }),
  LogEvent: log,
  OutputEvent: z.object({ stream: z.enum(['stdout', 'stderr']), phase, text: z.string() }),
  TaggedValue: tagged,
  Error: errorBody,
};
export type SchemaName = keyof typeof bodies;
