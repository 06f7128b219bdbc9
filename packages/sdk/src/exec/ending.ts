// Every way that a command can end, and the words for it.

import type { RunError, RunnerEnd } from '@hardwall/protocol';
import { type CommandExit, MAX_OUTPUT_FILES } from '@hardwall/protocol/command';
import { quoted } from './paths.js';
import type { ExecLimits, ExecStatus } from './types.js';

export interface Failure {
  status: Exclude<ExecStatus, 'ok'>;
  error: RunError;
}

const failure = (status: Failure['status'], name: string, message: string, limit?: keyof ExecLimits): Failure => ({
  status,
  error: { name, message, ...(limit && { limit }) },
});

const LAUNCH_ERRORS: Record<string, string> = {
  ENOENT: 'it, or the interpreter that it names, is not in the image or not on its PATH',
  EACCES: 'it is not executable. Give the file a mode such as 0o755',
  ENOEXEC: 'it is not a program for this machine, nor a script that begins with #!',
  E2BIG: 'its arguments and environment are too long. Pass the data in a file or on stdin',
};

export const compileTimedOut = ({ timeoutMs }: ExecLimits): Failure =>
  failure(
    'timeout',
    'TimeoutError',
    `Compiling took more than ${timeoutMs} ms (compileLimits.timeoutMs).`,
    'timeoutMs',
  );

export const outOfMemory = ({ memoryMb }: ExecLimits): Failure =>
  failure(
    'out-of-memory',
    'OutOfMemoryError',
    `The command needed more than ${memoryMb} MB, files included.`,
    'memoryMb',
  );

export const tooMuchData = (direction: 'into' | 'out of', { transferBytes }: ExecLimits): Failure =>
  failure(
    'output-too-large',
    'RangeError',
    `More than ${transferBytes} bytes would pass ${direction} the container.`,
    'transferBytes',
  );

export const tooManyFiles = (): Failure =>
  failure(
    'output-too-large',
    'RangeError',
    `The outputs match more than ${MAX_OUTPUT_FILES} files, or one with too long a path. Narrow them, or pack the files into an archive.`,
  );

export const uncollected = (errno: string): Failure =>
  failure(
    'error',
    'OutputsError',
    `The outputs could not be gathered (${errno}). Leave the workspace readable, and check the globs.`,
  );

const forbiddenCall = (): Failure =>
  failure(
    'policy-violation',
    'PolicyViolationError',
    'The command made a system call that the seccomp profile forbids.',
  );

/** Only the kernel's evidence names a limit: a program can exit with any code that it likes. */
export function breachOf({ breach }: CommandExit, limits: ExecLimits): Failure | undefined {
  switch (breach) {
    case 'memory':
      return outOfMemory(limits);
    case 'host-memory':
      return failure(
        'error',
        'HostOutOfMemoryError',
        "The engine's machine ran out of memory and killed a process of the command, which was within its own limit.",
      );
    case 'pids':
      return failure(
        'too-many-processes',
        'TooManyProcessesError',
        `The command tried to have more than ${limits.pids} processes and threads.`,
        'pids',
      );
    case 'cpu':
      return failure('timeout', 'TimeoutError', `The command used more than ${limits.cpuMs} ms of CPU time.`, 'cpuMs');
    case undefined:
      return undefined;
  }
}

export function failureOf(exit: CommandExit, command: string, limits: ExecLimits): Failure | undefined {
  if (exit.launchError) {
    const why = LAUNCH_ERRORS[exit.launchError] ?? `the system said ${exit.launchError}`;
    return failure('error', 'LaunchError', `${quoted(command)} could not be started: ${why}.`);
  }
  if (exit.signal === 'SIGSYS') return forbiddenCall();
  if (exit.exitCode === 0) return undefined;
  const how = exit.signal ? `was ended by ${exit.signal}` : `exited with code ${exit.exitCode}`;
  return exit.diskFull || exit.signal === 'SIGXFSZ'
    ? failure('error', 'ExitError', `The command ${how}, having reached its ${limits.diskMb} MB of disk.`, 'diskMb')
    : failure('error', 'ExitError', `The command ${how}.`);
}

export function lostContainer({ cause, detail }: RunnerEnd, limits: ExecLimits): Failure {
  if (cause === 'out-of-memory') return outOfMemory(limits);
  if (cause === 'policy-violation') return forbiddenCall();
  return failure('error', 'ContainerLostError', `The container ended under the command: ${detail}`);
}
