// What a client and a daemon say over their WebSocket. Each message is one frame: a header from this file, then
// the encoded values that its comment lists.

import { LOG_LEVELS, step } from '@hardwall/protocol';
import { tunnelMessage } from '@hardwall/protocol/command-events';
import { z } from 'zod';

export const SOCKET_PATH = '/v1/connect';
export const SUBPROTOCOL = 'hardwall.v1';
/** The handshake's answer has these, so that a client can refuse a message that would get it disconnected. */
export const REQUEST_BYTES_HEADER = 'hardwall-request-bytes';
export const RESPONSE_BYTES_HEADER = 'hardwall-response-bytes';

/** Identifies a request. The client chooses it. */
const id = z.int().nonnegative();
/** Identifies a tool call or fetch within a request. The daemon chooses it. */
const call = z.int().nonnegative();

/** A message of the request's tunnel, in either direction. Values: the bytes, if it has any. */
const stream = z.object({ type: z.literal('stream'), id, message: tunnelMessage });

export const callFailure = z.object({
  name: z.string(),
  message: z.string(),
  code: z.union([z.string(), z.number()]).optional(),
  tooLarge: z.boolean().optional(),
  parked: z.boolean().optional(),
});

export const clientMessage = z.discriminatedUnion('type', [
  // Values: the operation; then the input, arguments or bytes; then the globals.
  z.object({
    type: z.literal('request'),
    id,
    aborted: z.boolean(),
    packages: z.array(z.object({ name: z.string().max(214), bundleId: z.string().max(64) })).optional(),
    trace: z.record(z.string(), z.string()).optional(),
  }),
  z.object({ type: z.literal('cancel'), id }),
  // Values: the call's result, unless it failed.
  z.object({ type: z.literal('reply'), id, call, failure: callFailure.optional() }),
  // `hold` asks to pause the run because a call waits for approval, and `resume` says that none does any more.
  z.object({ type: z.literal('hold'), id }),
  z.object({ type: z.literal('resume'), id }),
  stream,
]);

export const daemonMessage = z.discriminatedUnion('type', [
  // Values: the text of the log entry.
  z.object({ type: z.literal('log'), id, level: z.enum(LOG_LEVELS) }),
  // Values: the bytes of output.
  z.object({ type: z.literal('output'), id, stream: z.enum(['stdout', 'stderr']), phase: z.enum(['compile', 'run']) }),
  // A command takes input from now on, a workspace's ports take streams, or an archive can be read.
  z.object({ type: z.literal('spawned'), id }),
  stream,
  // Values: the arguments, unless they could not be read. A fetch has no name.
  z.object({ type: z.literal('call'), id, call, name: z.string().optional(), failure: callFailure.optional() }),
  // Asks for a file of one of the client's packages. It is answered by a `reply`, like a call.
  z.object({ type: z.literal('import'), id, call, bundleId: z.string(), key: z.string() }),
  // What the runner records of a durable run, whose journal the client writes.
  z.object({ type: z.literal('step'), id, step }),
  z.object({ type: z.literal('abort'), id, call }),
  z.object({ type: z.literal('held'), id, refusal: z.string().optional() }),
  // The program has ended with calls in flight. Its answer may come some time later.
  z.object({ type: z.literal('ended'), id, name: z.string(), message: z.string() }),
  // Values: the result without its value, and then the value. The client's check must end by `timeoutMs`.
  z.object({ type: z.literal('answer'), id, timeoutMs: z.number().optional() }),
  // Values: the logs, if the program had started.
  z.object({ type: z.literal('rejection'), id, code: z.string(), message: z.string(), retryable: z.boolean() }),
  z.object({ type: z.literal('gone'), session: z.string() }),
]);

export type ClientMessage = z.infer<typeof clientMessage>;
export type DaemonMessage = z.infer<typeof daemonMessage>;
