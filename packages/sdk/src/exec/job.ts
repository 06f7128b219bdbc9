import { DEFAULT_LIMITS, invalidOptions, MIB } from '@hardwall/protocol';
import { presetFor, PRESETS } from '@hardwall/protocol/command-presets';
import type { Relay } from '../calls/relay.js';
import { bothListeners } from '../lifecycle/events.js';
import type { Networked } from '../network/gateway.js';
import { defined } from '../options/parse.js';
import { buildToolTable, type ToolTable } from '../tools/table.js';
import type { SpawnOptions } from '../workspace/types.js';
import type { FileToWrite } from './file-requests.js';
import { entryPath, quoted, workspacePath } from './paths.js';
import { type CommandPlan, commandPlan, planFor } from './plan.js';
import type { ExecDefaults, ExecLimits, ExecRequest, FileContent, InputFiles, Phase } from './types.js';

export const EXEC_LIMITS: Readonly<Omit<ExecLimits, 'cpuMs'>> = {
  timeoutMs: 30_000,
  cpus: 1,
  memoryMb: 512,
  pids: 128,
  diskMb: 256,
  outputBytes: MIB,
  transferBytes: 64 * MIB,
  toolCalls: DEFAULT_LIMITS.toolCalls,
  approvalMs: DEFAULT_LIMITS.approvalMs,
};
const COMPILE_TIMEOUT_MS = 60_000;
/** Half of what the kernel allows with an 8 MiB stack. */
const MAX_LAUNCH_BYTES = MIB;
const MAX_INPUT_FILES = 100_000;

/** A request that has been checked, with every default filled in. */
export interface CommandJob {
  request: Networked<ExecRequest> & SpawnOptions & { relay?: Relay | undefined };
  limits: Record<Phase, ExecLimits>;
  plan: CommandPlan;
  cwd: string;
  files: FileToWrite[];
  stdin: Uint8Array;
  globs: string[];
  table: ToolTable;
  /** The total size of the code, the files and stdin. */
  bytes: number;
}

export const bytesOf = (content: FileContent): Uint8Array =>
  typeof content === 'string' ? Buffer.from(content) : content;

/** A command's tools are not globals, so no name is reserved. */
export const commandTools = ({ tools }: ExecDefaults): ToolTable => buildToolTable(tools, new Set());

/** `env` and the limits merge key by key; every other option replaces the default. */
export function withDefaults<T extends ExecDefaults>(defaults: ExecDefaults, given: T): T & ExecDefaults {
  return {
    ...defaults,
    ...given,
    onEvent: bothListeners(defaults.onEvent, given.onEvent),
    env: { ...defaults.env, ...given.env },
    limits: { ...defined(defaults.limits), ...defined(given.limits) },
    compileLimits: { ...defined(defaults.compileLimits), ...defined(given.compileLimits) },
  };
}

export function resolveCommandLimits({ limits, compileLimits }: ExecDefaults): CommandJob['limits'] {
  const withCpu = (rest: typeof EXEC_LIMITS): ExecLimits => ({ cpuMs: rest.timeoutMs * Math.ceil(rest.cpus), ...rest });
  const run = withCpu({ ...EXEC_LIMITS, ...(limits as Partial<ExecLimits>) });
  const { cpuMs: _, ...shared } = run;
  const compile = withCpu({
    ...shared,
    timeoutMs: COMPILE_TIMEOUT_MS,
    memoryMb: Math.max(run.memoryMb, EXEC_LIMITS.memoryMb),
    pids: Math.max(run.pids, EXEC_LIMITS.pids),
    ...(compileLimits as Partial<ExecLimits>),
  });
  return { run, compile };
}

export function inputFiles(given: InputFiles = {}): FileToWrite[] {
  const entries = Object.entries(given);
  if (entries.length > MAX_INPUT_FILES)
    throw invalidOptions(`files: there are more than ${MAX_INPUT_FILES}. Send an archive.`);
  const names = new Map<string, string>();
  return entries.map(([name, file]) => {
    const path = entryPath(name, 'files');
    if (names.has(path))
      throw invalidOptions(`files: ${quoted(names.get(path)!)} and ${quoted(name)} are the same file.`);
    names.set(path, name);
    const { content, mode } =
      typeof file === 'string' || file instanceof Uint8Array ? { content: file, mode: undefined } : file;
    return { path, bytes: bytesOf(content), mode };
  });
}

export const totalBytes = (files: FileToWrite[]): number => files.reduce((sum, { bytes }) => sum + bytes.length, 0);

export function makeCommandJob(request: ExecRequest, inWorkspace: boolean): CommandJob {
  const { command, args = [], language, code, env = {}, outputs = [], compileArgs = [], unbuffered = true } = request;
  const preset = language === undefined ? undefined : presetFor(language);
  const limits = resolveCommandLimits(request);
  const cwd = workspacePath(request.cwd ?? '.', 'cwd');
  const files = inputFiles(request.files);

  let plan: CommandPlan;
  if (command !== undefined) {
    if (code !== undefined) throw invalidOptions('give `command` or `code`, not both.');
    plan = commandPlan([command, ...args]);
  } else if (preset && code !== undefined) {
    const isTaken = (path: string): boolean => files.some((file) => `${file.path}/`.startsWith(`${path}/`));
    plan = planFor(preset, code, { args, compileArgs, unbuffered, cwd, inWorkspace, isTaken, limits });
    files.push(...plan.files);
  } else {
    throw invalidOptions('give a `command`, or a `language` and its `code`.');
  }

  if (compileArgs.length > 0 && !plan.compile) {
    const compiled = PRESETS.flatMap(({ name, compile }) => (compile ? name : [])).join(', ');
    const subject = command === undefined ? preset!.name : 'a `command`';
    throw invalidOptions(
      `compileArgs: ${subject} has no compiler. Use \`args\`, or give \`code\` in one of ${compiled}.`,
    );
  }

  const launchBytes = [...plan.run, ...compileArgs, ...Object.entries(env).flat()].reduce(
    (sum, text) => sum + Buffer.byteLength(text) + 1,
    0,
  );
  if (launchBytes > MAX_LAUNCH_BYTES) {
    throw invalidOptions(`args and env hold more than ${MAX_LAUNCH_BYTES} bytes. Pass the data in a file or on stdin.`);
  }
  const stdin = bytesOf(request.stdin ?? '');
  const globs = outputs.map((glob) => entryPath(glob, 'outputs'));
  const bytes = totalBytes(files) + stdin.length;
  return { request, limits, plan, cwd, files, stdin, globs, table: commandTools(request), bytes };
}
