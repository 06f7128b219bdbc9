import { MIB } from '@hardwall/protocol';
import { IMAGE_NAME, LINUX_SIGNALS } from '@hardwall/protocol/command';
import { z } from 'zod';
import { networkOption as network } from '../network/option.js';
import { content, files, outputs, record } from '../options/files.js';
import { options } from '../options/parse.js';
import { callback, check, integer, limits as runLimits, memoryMb, milliseconds } from '../options/schemas.js';
import { runOptions, signal } from '../options/schemas.js';

const word = z.string().refine((text) => !text.includes('\0'), 'a program cannot be given a NUL character');
const image = z.string().regex(IMAGE_NAME, "expected an image's name, such as python:3.13-slim");
const env = record(z.string().regex(/^[^=\0]+$/, "a variable's name cannot be empty, or hold = or NUL"), () => word);

function isProfile(value: unknown): boolean {
  try {
    return (
      typeof JSON.parse(typeof value === 'string' ? value.trim() : JSON.stringify(value)).defaultAction === 'string'
    );
  } catch {
    return false;
  }
}
const seccomp = z.custom(isProfile, 'expected a seccomp profile with a defaultAction, as an object or as JSON text');

const times = { timeoutMs: milliseconds, cpuMs: milliseconds };
const size = { memoryMb, pids: integer(1, 32_768) };
const eachCommand = {
  ...times,
  outputBytes: integer(0, 256 * MIB),
  transferBytes: integer(0, 2048 * MIB),
  toolCalls: runLimits.shape.toolCalls,
  approvalMs: milliseconds,
  queueMs: milliseconds,
};
const limits = {
  ...eachCommand,
  ...size,
  cpus: z.number().min(0.05).max(1024),
  diskMb: integer(1, 256 * 1024),
};

const container = { image, seccomp, limits: options(limits), compileLimits: options({ ...times, ...size }) };
const authority = { tools: z.unknown(), approve: callback, onEvent: callback };
const program = {
  ...authority,
  command: word.min(1),
  args: z.array(word),
  language: z.string(),
  code: z.string(),
  compileArgs: z.array(word),
  unbuffered: z.boolean(),
  env,
  cwd: z.string(),
  files,
  outputs,
  onlyChanged: z.boolean(),
  check,
  signal,
  onOutput: callback,
  network,
};
const inWorkspace = { ...program, limits: options(eachCommand), compileLimits: options(times) };

export const commandOptions = options({
  exec: options({ ...container, ...authority, unbuffered: z.boolean(), env }),
  images: record(z.string(), () => image),
});
export const warmTarget = options({ ...container, language: z.string() });
export const execRequest = options({ ...program, ...container, stdin: content, tenant: runOptions.shape.tenant });
export const workspaceRequest = options({ ...inWorkspace, stdin: content });
export const terminalSize = z.strictObject({ columns: integer(1, 65_535), rows: integer(1, 65_535) });
export const signalName = z.enum(LINUX_SIGNALS, "expected a signal's name, such as 'SIGINT'");
export const spawnRequest = options({
  ...inWorkspace,
  tty: z.union([z.boolean(), terminalSize], 'expected true, or { columns, rows }'),
  service: z.boolean(),
});
export const snapshotArgument = z.object({ id: z.string() });
export const workspaceOptions = options({
  id: z.string(),
  from: z.string(),
  ...authority,
  image,
  language: z.string(),
  seccomp,
  env,
  files,
  network,
  limits: options({ ...limits, idleMs: milliseconds }),
  signal,
});
