// Turns a caller's request into the command lines and the environment for the container.

import { randomBytes } from 'node:crypto';
import { posix } from 'node:path';
import type { Preset } from '@hardwall/protocol/command-presets';
import { HOME_DIRECTORY, RUNNER_MOUNT, SCRATCH_ROOT } from '@hardwall/protocol/command';
import type { FileToWrite } from './file-requests.js';
import type { ExecLimits } from './types.js';

const DEFAULT_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';
/** The JVM cannot see its container's limit, so its heap is given this part of it. */
const HEAP_SHARE = 0.7;

export interface CommandPlan {
  compile?: string[];
  run: string[];
  env?: Record<string, string>;
  source?: FileToWrite;
  /** A folder of /tmp for the compiler's output. */
  build?: string;
}

interface PlanOptions {
  cwd: string;
  /** Whether one of the caller's files may already have this path. */
  isTaken(path: string): boolean;
  limits: { run: ExecLimits; compile: ExecLimits };
}

/** The source is normally saved in `cwd`, so that it can import the files beside it. */
export function planFor(
  preset: Preset,
  code: string,
  args: readonly string[],
  { cwd, isTaken, limits }: PlanOptions,
): CommandPlan {
  const unique = randomBytes(4).toString('hex');
  const build = preset.compile || preset.scratchFileName ? `build-${unique}` : undefined;
  const usual = `main${preset.extensions[0]}`;
  const name = isTaken(posix.join(cwd, usual)) ? `main-${unique}${preset.extensions[0]}` : usual;
  // A shell accepts neither a BOM nor CRLF, and removing them makes no difference to most other languages.
  const bytes = Buffer.from(code.replace(/^\ufeff/, '').replaceAll('\r\n', '\n'));
  const source: FileToWrite = preset.scratchFileName
    ? { area: 'scratch', path: `${build}/${preset.scratchFileName}`, bytes }
    : { path: posix.join(cwd, name), bytes };

  const fill = (words: string[], { memoryMb }: ExecLimits): string[] => {
    const values: Record<string, string> = {
      source: preset.scratchFileName ? `${SCRATCH_ROOT}/${source.path}` : name,
      build: `${SCRATCH_ROOT}/${build}`,
      support: `${RUNNER_MOUNT}/presets`,
      home: HOME_DIRECTORY,
      heapMb: String(Math.ceil(memoryMb * HEAP_SHARE)),
    };
    return words.map((word) => word.replace(/\{(\w+)\}/g, (whole, key: string) => values[key] ?? whole));
  };
  return {
    compile: preset.compile && fill(preset.compile, limits.compile),
    run: [...fill(preset.run, limits.run), ...args],
    env: preset.env,
    source,
    build,
  };
}

/** Later sources win: our defaults, the preset and its image, the caller. */
export function environment(
  image: Record<string, string>,
  caller: Record<string, string>,
  { cpus, tools }: { cpus: number; tools: boolean },
): Record<string, string> {
  // Without these variables, runtimes start a thread for each core of the host and run into the pids limit.
  const cores = String(Math.ceil(cpus));
  const env: Record<string, string> = {
    PATH: DEFAULT_PATH,
    LANG: 'C.UTF-8',
    USER: 'sandbox',
    PYTHONUNBUFFERED: '1',
    PYTHON_CPU_COUNT: cores,
    GOMAXPROCS: cores,
    OMP_NUM_THREADS: cores,
    OPENBLAS_NUM_THREADS: cores,
    ...image,
    // The image's own home folder is read-only.
    HOME: HOME_DIRECTORY,
    ...caller,
  };
  if (tools) {
    const append = (name: string, folder: string): string =>
      (env[name] = env[name] ? `${env[name]}:${folder}` : folder);
    append('PATH', `${RUNNER_MOUNT}/tools`);
    append('PYTHONPATH', `${RUNNER_MOUNT}/python`);
  }
  return env;
}
