// From a caller's request to what the container is asked to do.

import { randomBytes } from 'node:crypto';
import { posix } from 'node:path';
import type { Preset } from '@hardwall/protocol/command-presets';
import { HOME_DIRECTORY, RUNNER_MOUNT, SCRATCH_ROOT } from '@hardwall/protocol/command';
import type { FileToWrite } from './file-requests.js';
import type { ExecLimits } from './types.js';

const DEFAULT_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';
/** The JVM cannot see its container's limit, so its heap is given this part of it. */
const HEAP_SHARE = 0.7;

export interface Program {
  compile?: string[];
  run: string[];
  env?: Record<string, string>;
  source?: FileToWrite;
  /** A folder of /tmp for the compiler's output. */
  build?: string;
}

interface Placing {
  cwd: string;
  /** Whether the usual name may be a file of the caller's. */
  isTaken(path: string): boolean;
  limits: { run: ExecLimits; compile: ExecLimits };
}

/** As a rule the source lies in `cwd`, so that it can import the files beside it. */
export function programFor(
  preset: Preset,
  code: string,
  args: readonly string[],
  { cwd, isTaken, limits }: Placing,
): Program {
  const unique = randomBytes(4).toString('hex');
  const build = preset.compile || preset.savedApartAs ? `build-${unique}` : undefined;
  const usual = `main${preset.extensions[0]}`;
  const name = isTaken(posix.join(cwd, usual)) ? `main-${unique}${preset.extensions[0]}` : usual;
  // Most of these languages read either form alike, and a shell reads neither a BOM nor CRLF.
  const bytes = Buffer.from(code.replace(/^\ufeff/, '').replaceAll('\r\n', '\n'));
  const source: FileToWrite = preset.savedApartAs
    ? { area: 'scratch', path: `${build}/${preset.savedApartAs}`, bytes }
    : { path: posix.join(cwd, name), bytes };

  const fill = (words: string[], { memoryMb }: ExecLimits): string[] => {
    const values: Record<string, string> = {
      source: preset.savedApartAs ? `${SCRATCH_ROOT}/${source.path}` : name,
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
  // Otherwise these start a thread for each core of the host, and meet the pids limit.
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
    // The image's own is read-only.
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
