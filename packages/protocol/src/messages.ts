import { z } from 'zod';
import { MAX_CAUSE_TEXT, MAX_CAUSES, MAX_ERROR_NAME, MAX_ERROR_TEXT, type Limits } from './limits.js';
import type { ToolManifest } from './manifest.js';
import { MAX_PACKAGE_KEY, type PackageInfo } from './packages.js';
import { LOG_LEVELS, type ErrorCause } from './records.js';
import { step, type Replay } from './replay.js';

/** How long an isolate lasts: for one run, for as long as its context, or while functions that it returned are held. */
export type Lifetime = 'run' | 'context' | 'handles';

export type RunnerLimits = Pick<Limits, 'cpuMs' | 'memoryMb' | 'payloadBytes' | 'logBytes'>;

/** The settings of a run that the runner passes on to the guest core. */
export interface RunSettings {
  globals: string[];
  tools: ToolManifest;
  fetch: boolean;
  freezeIntrinsics: boolean;
  node: boolean;
  toJSON: boolean;
  packages: PackageInfo[];
  outputs: string[];
  lifetime: Lifetime;
}

/** Runs a program. The payload has one value for each name in `globals`. */
export interface RunMessage extends RunSettings {
  type: 'run';
  run: number;
  code: string;
  modules: Record<string, string>;
  /** How many lists of `InputFile` follow the globals in the payload. */
  fileLists: number;
  /** True if no run will follow, so that the runner need not prepare another isolate. */
  last: boolean;
  limits: RunnerLimits;
  /** Makes the run durable. The runner follows these steps, and then reports its own. */
  replay?: Replay | undefined;
}

/** Calls a function that the retained isolate returned. The payload is the list of arguments. */
export interface InvokeMessage {
  type: 'invoke';
  run: number;
  handle: number;
}

/** Answers a call. The payload is the call's value or, if it failed, a `CallFailure`. */
export interface ReplyMessage {
  type: 'reply';
  call: number;
  ok: boolean;
}

/** Says that a durable run's call will get no reply in this attempt. The run pauses when it has no other calls. */
export interface ParkMessage {
  type: 'park';
  call: number;
}

/**
 * A message that the runner ignores. The first bytes that pass through an engine to a container are slow, so this is
 * sent ahead of the first run.
 */
export interface HelloMessage {
  type: 'hello';
}

/** Answers a runner's `import`. The payload is `PackageFiles`, as JSON. */
export interface PackageMessage {
  type: 'package';
}

/** Paths are relative to the guest's working directory. */
export type InputFile = [path: string, bytes: Uint8Array, mode: number | undefined];
export type OutputFile = [path: string, bytes: Uint8Array];

export type HostMessage = PackageMessage | HelloMessage | RunMessage | InvokeMessage | ReplyMessage | ParkMessage;

const count = z.int().nonnegative();
const position = z.int().positive();

const errorName = z.string().max(MAX_ERROR_NAME);
const errorCode = z.union([errorName, z.number()]).exactOptional();

/** A chain of at most this many causes. */
function causes(length: number): z.ZodExactOptional<z.ZodType<ErrorCause>> {
  const cause = length > 1 ? causes(length - 1) : z.never().exactOptional();
  return z.object({ name: errorName, message: z.string().max(MAX_CAUSE_TEXT), code: errorCode, cause }).exactOptional();
}

export const runError = z.object({
  name: errorName,
  message: z.string().max(MAX_ERROR_TEXT),
  code: errorCode,
  cause: causes(MAX_CAUSES),
  limit: z.enum(['cpuMs', 'memoryMb', 'payloadBytes']).optional(),
  line: position.optional(),
  column: position.optional(),
  stack: z.string().max(MAX_ERROR_TEXT).optional(),
});

/** The schema of every message that an isolate's runner may send. */
export const runnerMessage = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  // This comes before any log or call, so a runner that dies before sending it has caused no side effect.
  z.object({ type: z.literal('started'), run: count }),
  // The payload is the text, in UTF-8. `cut` is true once `logBytes` has been used up.
  z.object({ type: z.literal('log'), level: z.enum(LOG_LEVELS), cut: z.boolean() }),
  // The payload is the list of arguments.
  z.object({ type: z.literal('call'), call: count, service: z.enum(['tool', 'fetch']), name: z.string() }),
  z.object({ type: z.literal('cancel'), call: count }),
  z.object({ type: z.literal('step'), step }),
  // Asks for one file of a package. A runner waits for the answer before it asks for another.
  z.object({ type: z.literal('import'), bundleId: z.string().max(64), key: z.string().max(MAX_PACKAGE_KEY) }),
  // The payload is a list of `OutputFile`. It is sent once, just before the result.
  z.object({ type: z.literal('outputs') }),
  // The payload is the run's value, unless there is a `failure`.
  z.object({
    type: z.literal('result'),
    run: count,
    failure: z
      .object({ status: z.enum(['error', 'timeout', 'out-of-memory', 'output-too-large']), error: runError })
      .optional(),
    /** The durable run has neither a value nor a failure, because all its calls are parked. */
    paused: z.literal(true).optional(),
    cpuMs: z.number().nonnegative(),
    memoryBytes: count.optional(),
    residentBytes: count,
    /**
     * With `free`, the runner can take another run in a new isolate. With `retained`, it has kept this isolate for a
     * context or for handles. With `spent`, it must not be used again.
     */
    state: z.enum(['free', 'retained', 'spent']),
  }),
]);

export type RunnerMessage = z.infer<typeof runnerMessage>;
export type ResultMessage = Extract<RunnerMessage, { type: 'result' }>;
export type Failure = NonNullable<ResultMessage['failure']>;
