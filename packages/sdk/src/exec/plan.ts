// Turns a caller's request into the command lines and the environment for the container.

import { randomBytes } from 'node:crypto';
import { posix } from 'node:path';
import type { Preload, Preset } from '@hardwall/protocol/command-presets';
import { HOME_DIRECTORY, RUNNER_MOUNT, SCRATCH_ROOT } from '@hardwall/protocol/command';
import type { FileToWrite } from './file-requests.js';
import type { ExecLimits } from './types.js';

const DEFAULT_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';
/** The JVM cannot see its container's limit, so its heap is given this part of it. */
const HEAP_SHARE = 0.7;
const PRELOAD_FOLDER = `${RUNNER_MOUNT}/runner/preload`;
/** This variable tells the scripts in that folder where a workspace's program is saved. */
const SOURCE_VARIABLE = 'HARDWALL_SOURCE';

export interface CommandPlan {
  compile?: string[];
  run: string[];
  env?: Record<string, string>;
  preload?: Preload;
  /** The source, and any files that go with it. */
  files: FileToWrite[];
  /** A folder of /tmp for the compiler's output, and for a source that is kept out of the workspace. */
  build?: string;
}

interface PlanOptions {
  args: readonly string[];
  compileArgs: readonly string[];
  unbuffered: boolean;
  cwd: string;
  inWorkspace: boolean;
  /** Whether one of the caller's files has this path. */
  isTaken(path: string): boolean;
  limits: { run: ExecLimits; compile: ExecLimits };
}

/** The plan for a plain `command`. Node is made to wait for its output to be written, or it would lose some at exit. */
export function commandPlan(run: string[], { NODE_OPTIONS }: Preload = {}): CommandPlan {
  // Under its permission model, Node may be unable to read our script.
  const isNode = /(^|\/)node(js)?$/.test(run[0]!) && !run.some((word) => /^--(experimental-)?permission$/.test(word));
  if (!isNode) return { run, files: [] };
  const blocking = `--require ${PRELOAD_FOLDER}/blocking-output.cjs`;
  return { run, files: [], preload: { NODE_OPTIONS: NODE_OPTIONS ? `${blocking} ${NODE_OPTIONS}` : blocking } };
}

/**
 * The source is saved in `cwd`, so that it can import the files beside it. In a workspace, whose files are the user's,
 * it is saved in /tmp and only appears to be in `cwd`.
 */
export function planFor(preset: Preset, code: string, options: PlanOptions): CommandPlan {
  const { args, compileArgs, unbuffered, cwd, inWorkspace, isTaken, limits } = options;
  const unique = randomBytes(4).toString('hex');
  const relocation = inWorkspace ? preset.workspace : undefined;
  const inScratch = inWorkspace || preset.scratchFileName !== undefined;
  const build = preset.compile || inScratch ? `build-${unique}` : undefined;
  const usual = `main${preset.extensions[0]}`;
  // In a workspace, any file may be there already.
  const mayClash = inWorkspace || isTaken(posix.join(cwd, usual));
  const name = preset.scratchFileName ?? (mayClash ? `main-${unique}${preset.extensions[0]}` : usual);
  const saved = inScratch ? `${SCRATCH_ROOT}/${build}/${name}` : name;
  // A shell accepts neither a BOM nor CRLF, and removing them makes no difference to most other languages.
  const bytes = Buffer.from(code.replace(/^\ufeff/, '').replaceAll('\r\n', '\n'));

  const fill = (text: string, { memoryMb }: ExecLimits = limits.run): string => {
    const values: Record<string, string> = {
      name,
      saved,
      build: `${SCRATCH_ROOT}/${build}`,
      support: `${RUNNER_MOUNT}/presets`,
      preload: PRELOAD_FOLDER,
      home: HOME_DIRECTORY,
      heapMb: String(Math.ceil(memoryMb * HEAP_SHARE)),
    };
    return text.replace(/\{(\w+)\}/g, (whole, key: string) => values[key] ?? whole);
  };
  const lists: Record<string, string[]> = {
    '{source}': relocation?.source ?? ['{saved}'],
    '{unbuffered}': (unbuffered && preset.unbuffered) || [],
  };
  // The caller's own arguments are never searched for placeholders.
  const commandLine = (words: string[], phase: ExecLimits): string[] =>
    words.flatMap((word) =>
      word === '{compileArgs}' ? compileArgs : (lists[word] ?? [word]).map((part) => fill(part, phase)),
    );
  const filled = (texts: Record<string, string> = {}): [string, string][] =>
    Object.entries(texts).map(([key, text]) => [key, fill(text)]);
  const inBuild = (file: string, content: Uint8Array): FileToWrite => ({
    area: 'scratch',
    path: `${build}/${file}`,
    bytes: content,
  });

  const compile = preset.compile && [
    ...(relocation?.compileWith ?? []),
    ...withoutOverridden(preset.compile, compileArgs),
  ];
  const preload: Preload = Object.fromEntries(filled(relocation?.preload));
  return {
    preload,
    ...commandPlan([...commandLine(preset.run, limits.run), ...args], preload),
    compile: compile && commandLine(compile, limits.compile),
    env: { ...preset.env, ...(relocation && { [SOURCE_VARIABLE]: saved }) },
    files: [
      inScratch ? inBuild(name, bytes) : { path: posix.join(cwd, name), bytes },
      ...filled(relocation?.files).map(([file, text]) => inBuild(file, Buffer.from(text))),
    ],
    build,
  };
}

/** Leaves out each `--option=value` that the caller gives too, because rustc refuses an option that is repeated. */
function withoutOverridden(words: string[], compileArgs: readonly string[]): string[] {
  const optionOf = (word: string): string => word.split('=', 1)[0]!;
  const given = new Set(compileArgs.map(optionOf));
  return words.filter((word) => !word.startsWith('--') || !given.has(optionOf(word)));
}

interface EnvironmentOptions {
  cpus: number;
  tools: boolean;
  unbuffered?: boolean | undefined;
  preload?: Preload | undefined;
}

/** Later sources win: our defaults, the preset and its image, the caller. */
export function environment(
  image: Record<string, string>,
  caller: Record<string, string>,
  { cpus, tools, unbuffered = true, preload = {} }: EnvironmentOptions,
): Record<string, string> {
  // Without these variables, runtimes start a thread for each core of the host and run into the pids limit.
  const cores = String(Math.ceil(cpus));
  const env: Record<string, string> = {
    PATH: DEFAULT_PATH,
    LANG: 'C.UTF-8',
    USER: 'sandbox',
    ...(unbuffered && { PYTHONUNBUFFERED: '1' }),
    PYTHON_CPU_COUNT: cores,
    GOMAXPROCS: cores,
    OMP_NUM_THREADS: cores,
    OPENBLAS_NUM_THREADS: cores,
    ...image,
    // The image's own home folder is read-only.
    HOME: HOME_DIRECTORY,
    ...caller,
  };
  for (const [name, entry] of Object.entries(preload)) {
    env[name] = env[name] ? `${entry}${name === 'NODE_OPTIONS' ? ' ' : ':'}${env[name]}` : entry;
  }
  // The leak check at a sanitized program's exit calls ptrace in a helper, and then waits for ever for that killed
  // helper. This variable is read after ASAN_OPTIONS, and its last setting wins.
  env.LSAN_OPTIONS = `${env.LSAN_OPTIONS ? `${env.LSAN_OPTIONS}:` : ''}detect_leaks=0`;
  if (tools) {
    const append = (name: string, folder: string): string =>
      (env[name] = env[name] ? `${env[name]}:${folder}` : folder);
    append('PATH', `${RUNNER_MOUNT}/tools`);
    append('PYTHONPATH', `${RUNNER_MOUNT}/python`);
  }
  return env;
}
