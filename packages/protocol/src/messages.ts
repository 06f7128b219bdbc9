import { z } from 'zod';
import { MAX_ERROR_TEXT, type Limits } from './limits.js';
import type { ToolManifest } from './manifest.js';
import { LOG_LEVELS } from './records.js';

/** How long an isolate lasts: one run, as a context, or while the functions that it returned are held. */
export type Lifetime = 'run' | 'context' | 'handles';

export type RunnerLimits = Pick<Limits, 'cpuMs' | 'memoryMb' | 'payloadBytes' | 'logBytes'>;

/** Payload: one value for each name in `globals`. */
export interface RunMessage {
  type: 'run';
  run: number;
  code: string;
  modules: Record<string, string>;
  globals: string[];
  tools: ToolManifest;
  fetch: boolean;
  freezeIntrinsics: boolean;
  lifetime: Lifetime;
  /** No run will follow, so the runner need not make another isolate. */
  last: boolean;
  limits: RunnerLimits;
}

/** Calls a function that the retained isolate returned. Payload: the list of arguments. */
export interface InvokeMessage {
  type: 'invoke';
  run: number;
  handle: number;
}

/** Payload: the call's value or, when it failed, a `CallFailure`. */
export interface ReplyMessage {
  type: 'reply';
  call: number;
  ok: boolean;
}

/** Asks for nothing. The first bytes through an engine to a container are slow, so these go before a run's. */
export interface HelloMessage {
  type: 'hello';
}

export type HostMessage = HelloMessage | RunMessage | InvokeMessage | ReplyMessage;

const count = z.int().nonnegative();
const position = z.int().positive();

const runError = z.object({
  name: z.string().max(256),
  message: z.string().max(MAX_ERROR_TEXT),
  limit: z.enum(['cpuMs', 'memoryMb', 'payloadBytes']).optional(),
  line: position.optional(),
  column: position.optional(),
  stack: z.string().max(MAX_ERROR_TEXT).optional(),
});

/** All that an isolate's runner may say. */
export const runnerMessage = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  // It comes before any log or call, so a runner that dies before it has had no effect.
  z.object({ type: z.literal('started'), run: count }),
  // Payload: the text, in UTF-8. `cut` says that logBytes is spent.
  z.object({ type: z.literal('log'), level: z.enum(LOG_LEVELS), cut: z.boolean() }),
  // Payload: the list of arguments.
  z.object({ type: z.literal('call'), call: count, service: z.enum(['tool', 'fetch']), name: z.string() }),
  z.object({ type: z.literal('cancel'), call: count }),
  // Payload: the value, when there is no `failure`.
  z.object({
    type: z.literal('result'),
    run: count,
    failure: z
      .object({ status: z.enum(['error', 'timeout', 'out-of-memory', 'output-too-large']), error: runError })
      .optional(),
    cpuMs: z.number().nonnegative(),
    memoryBytes: count.optional(),
    residentBytes: count,
    /** `retained`: the isolate lives on. `spent`: the runner is not fit for another run. */
    state: z.enum(['free', 'retained', 'spent']),
  }),
]);

export type RunnerMessage = z.infer<typeof runnerMessage>;
export type ResultMessage = Extract<RunnerMessage, { type: 'result' }>;
export type Failure = NonNullable<ResultMessage['failure']>;
