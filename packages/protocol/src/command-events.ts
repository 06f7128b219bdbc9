import { z } from 'zod';
import { BREACHES, type CommandEvent, FILE_TYPES, type FileInfo, MAX_PATH_BYTES } from './command.js';
import type { TunnelMessage } from './tunnel.js';

const id = z.int().positive();
const amount = z.number().nonnegative();
const code = z.string().regex(/^[A-Z0-9_]{1,40}$/);
const port = z.int().min(1).max(65_535).optional();

export const tunnelMessage: z.ZodType<TunnelMessage> = z.discriminatedUnion('op', [
  z.object({ op: z.literal('open'), stream: id, port }),
  z.object({ op: z.enum(['data', 'end', 'close']), stream: id }),
  z.object({ op: z.literal('read'), stream: id, bytes: id }),
]);

/** The schema against which the host validates every message from a command container. */
export const commandEvent: z.ZodType<CommandEvent> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('output'), id, stream: z.enum(['stdout', 'stderr']) }),
  z.object({ type: z.literal('channel'), id, cpuMs: amount, memoryBytes: amount.optional() }),
  z.object({ type: z.literal('overspent'), id, budget: id }),
  z.object({ type: z.literal('drained'), id, closed: z.boolean() }),
  z.object({ type: z.literal('done'), id }),
  z.object({ type: z.literal('listening'), id, port }),
  z.object({ type: z.literal('stream'), id, message: tunnelMessage }),
  z.object({ type: z.literal('call'), id, call: id }),
  z.object({
    type: z.literal('exit'),
    id,
    exitCode: z.int().min(0).max(255).nullable(),
    signal: code.nullable(),
    exceededLimit: z.enum(BREACHES).optional(),
    launchError: code.optional(),
    diskFull: z.boolean(),
    childKilledBySeccomp: z.boolean().optional(),
    leftRunning: z.int().nonnegative().optional(),
    cpuMs: amount,
    memoryBytes: amount.optional(),
  }),
  z.object({ type: z.literal('file'), id, path: z.string().max(MAX_PATH_BYTES), more: z.boolean() }),
  z.object({ type: z.literal('failed'), id, code }),
]);

export const fileInfo: z.ZodType<FileInfo> = z.object({
  name: z.string().regex(/^[^/\0]{1,255}$/),
  type: z.enum(FILE_TYPES),
  size: amount,
  mode: z.int().min(0).max(0o777),
  modifiedMs: z.number(),
});

/** A call whose arguments are not all JSON has them in the codec's form, with the bytes in base64. */
export const encodedToolCall = z.object({
  path: z.unknown(),
  encoded: z.object({ text: z.string(), bytes: z.string() }),
});

/** The schema of a line that a program writes to its tool socket. */
export const toolCall = z.object({
  path: z.array(z.string().max(1024)).min(1).max(32),
  args: z.array(z.unknown()).max(1024),
});
