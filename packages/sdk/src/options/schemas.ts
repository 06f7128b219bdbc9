import { MIB } from '@hardwall/protocol';
import { IMAGE_NAME } from '@hardwall/protocol/command';
import { z } from 'zod';
import { fetchOptionSchema } from '../fetch/index.js';
import { packagesOption } from '../npm/option.js';
import { storeOption } from '../store/option.js';
import { isStandardSchema } from '../tools/schema.js';
import { files, namedValues, outputs, record } from './files.js';
import { options } from './parse.js';

export const integer = (min: number, max: number): z.ZodNumber => z.int().min(min).max(max);
const YEAR_MS = 365 * 24 * 3_600_000;
const MAX_TIMER_MS = 2 ** 31 - 1;
export const milliseconds = z.number().min(1).max(MAX_TIMER_MS);
export const callback = z.custom((value) => typeof value === 'function', 'expected a function');
export const signal = z.custom((value) => value instanceof AbortSignal, 'expected an AbortSignal');
export const check = z.custom(
  (value) => typeof value === 'function' || isStandardSchema(value),
  'expected a function, or a Standard Schema such as zod',
);

export const memoryMb = integer(8, 256 * 1024);
const modules = namedValues.refine(
  (value) => Object.values(value as object).every((source) => typeof source === 'string'),
  'expected the source of each module as a string',
);

export const limits = options({
  timeoutMs: milliseconds,
  cpuMs: milliseconds,
  memoryMb,
  sourceBytes: integer(1, 64 * MIB),
  payloadBytes: integer(1, 256 * MIB),
  logBytes: integer(0, 256 * MIB),
  toolCalls: integer(0, 10_000_000),
  approvalMs: milliseconds,
  idleMs: milliseconds,
  queueMs: milliseconds,
});

const contextRun = {
  trust: z.enum(['semi-trusted', 'untrusted']),
  input: z.unknown(),
  globals: namedValues,
  // Its shape is checked when the table of tools is built.
  tools: z.unknown(),
  approve: callback,
  fetch: fetchOptionSchema,
  modules,
  node: z.boolean(),
  toJSON: z.boolean(),
  packages: packagesOption,
  files,
  outputs,
  check,
  limits,
  signal,
  onLog: callback,
  onEvent: callback,
};
const context = { ...contextRun, tenant: z.string().min(1).max(1024), freezeIntrinsics: z.boolean() };
const run = { ...context, retainHandles: z.boolean() };
const poolSize = integer(1, 1024);

export const contextRunOptions = options(contextRun);
export const contextOptions = options({ ...context, language: z.string() });
export const runOptions = options(run);
const runId = z.string().regex(/^[^\p{Cc}\p{Cs}]{1,200}$/u, 'expected 1 to 200 characters, and no control character');
export const idArgument = z.object({ runId });
export const startOptions = options({ ...run, durable: z.boolean(), runId, language: z.string() });
const answer = z.union(
  [
    z.boolean(),
    z.strictObject({ approved: z.boolean(), reason: z.string().optional() }),
    z.strictObject({ retry: z.literal(true) }),
    namedValues.refine((given) => /^(value|error)$/.test(Object.keys(given as object).join())),
  ],
  'expected a boolean, { approved, reason }, { value }, { error } or { retry: true }',
);
const { trust, tools, approve, fetch, packages, onLog, onEvent } = contextRun;
const givenAgain = { trust, tools, approve, fetch, packages, check, limits, signal, onLog, onEvent };
export const resumeOptions = options({ ...givenAgain, answers: record(z.string(), () => answer) });
export const runsOptions = options({ expiryMs: integer(1, 100 * YEAR_MS), journalBytes: integer(1, 1024 * MIB) });
export const verifiedOptions = options({ timeoutMs: milliseconds, check, signal });
export const sandboxOptions = options({
  ...run,
  store: storeOption,
  runs: runsOptions,
  // These two are checked against `commandOptions`, which cannot be imported here without a cycle.
  exec: z.unknown(),
  images: z.unknown(),
  pool: options({
    isolates: poolSize,
    containers: poolSize,
    queue: integer(0, 1_000_000),
    sessions: poolSize,
    approvals: poolSize,
    workspaces: poolSize,
  }),
  docker: options({
    host: z.string().min(1),
    runtime: z.string().min(1),
    pull: z.boolean(),
    uidBase: integer(1000, 2 ** 31 - 2 ** 16),
  }),
  kubernetes: options({
    namespace: z.string().regex(/^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/, "expected a namespace's name"),
    runnerImage: z.string().regex(IMAGE_NAME, "expected an image's name"),
    runtimeClass: z.string().min(1),
    startMs: integer(1000, 3_600_000),
  }).required({ namespace: true, runnerImage: true }),
  localMemoryMb: memoryMb,
  requireSeal: z.boolean(),
  route: callback,
});
