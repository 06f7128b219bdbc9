// The wording of the failures that only a command can have.

import type { RunnerEnd } from '@hardwall/protocol';
import { type CommandExit, MAX_OUTPUT_FILES } from '@hardwall/protocol/command';
import { failure, type Failure } from '../lifecycle/failures.js';
import { quoted } from './paths.js';
import type { ExecLimits, ExecResult } from './types.js';

const LAUNCH_ERRORS: Record<string, string> = {
  ENOENT: 'it, or the interpreter that it names, is not in the image or not on its PATH',
  EACCES: 'it is not executable. Give the file a mode such as 0o755',
  ENOEXEC: 'it is not a program for this machine, nor a script that begins with #!',
  E2BIG: 'its arguments and environment are too long. Pass the data in a file or on stdin',
};

export function compileTimedOut({ timeoutMs }: ExecLimits): Failure {
  const message = `Compiling took more than ${timeoutMs} ms (compileLimits.timeoutMs).`;
  return failure('timeout', 'TimeoutError', message, 'timeoutMs');
}

export function outOfMemory({ memoryMb }: ExecLimits): Failure {
  const message = `The command needed more than ${memoryMb} MiB, files included.`;
  return failure('out-of-memory', 'OutOfMemoryError', message, 'memoryMb');
}

export function tooMuchData(direction: 'into' | 'out of', { transferBytes }: ExecLimits): Failure {
  const message = `More than ${transferBytes} bytes would pass ${direction} the container.`;
  return failure('output-too-large', 'RangeError', message, 'transferBytes');
}

export function tooManyFiles(): Failure {
  const message = `The outputs match more than ${MAX_OUTPUT_FILES} files, or one with too long a path. Narrow them, or pack the files into an archive.`;
  return failure('output-too-large', 'RangeError', message);
}

export function outputsUnreadable(errno: string): Failure {
  const message = `The outputs could not be gathered (${errno}). Leave the workspace readable, and check the globs.`;
  return failure('error', 'OutputsError', message);
}

function forbiddenCall(): Failure {
  const message = 'The command made a system call that the seccomp profile forbids.';
  return failure('policy-violation', 'PolicyViolationError', message);
}

/** The exit code that a shell gives for a child that SIGSYS killed. */
const SIGSYS_EXIT_CODE = 128 + 31;
const FORBIDDEN = 'killed for a system call that the seccomp profile forbids, such as ptrace.';

/**
 * Adds to an error or a timeout that seccomp killed one of the command's children. The runner sees only the children that
 * no parent waited for, so the parent's own report counts too. A program can fake that, so the status does not change.
 */
export function withSeccompHint(failed: Failure, exit: CommandExit, stderr: string): Failure {
  if (failed.status !== 'error' && failed.status !== 'timeout') return failed;
  const reported = exit.exitCode === SIGSYS_EXIT_CODE || /\bSIGSYS\b|Bad system call/.test(stderr);
  if (!exit.childKilledBySeccomp && !reported) return failed;
  const hint = `One of its processes ${exit.childKilledBySeccomp ? 'was' : 'seems to have been'} ${FORBIDDEN}`;
  return { ...failed, error: { ...failed.error, message: `${failed.error.message} ${hint}` } };
}

const HOST_OUT_OF_MEMORY =
  "The engine's machine ran out of memory and killed a process of the command, which was within its own limit.";

/** A limit is blamed only on the kernel's evidence, since a program can exit with any code that it likes. */
export function limitFailure({ exceededLimit }: CommandExit, limits: ExecLimits): Failure | undefined {
  if (exceededLimit === 'memory') return outOfMemory(limits);
  if (exceededLimit === 'host-memory') return failure('error', 'HostOutOfMemoryError', HOST_OUT_OF_MEMORY);
  if (exceededLimit === 'pids') {
    const message = `The command tried to have more than ${limits.pids} processes and threads.`;
    return failure('too-many-processes', 'TooManyProcessesError', message, 'pids');
  }
  const message = `The command used more than ${limits.cpuMs} ms of CPU time.`;
  return exceededLimit && failure('timeout', 'TimeoutError', message, 'cpuMs');
}

export function exitFailure(exit: CommandExit, command: string, limits: ExecLimits): Failure | undefined {
  if (exit.launchError) {
    const why = LAUNCH_ERRORS[exit.launchError] ?? `the system said ${exit.launchError}`;
    return failure('error', 'LaunchError', `${quoted(command)} could not be started: ${why}.`);
  }
  if (exit.signal === 'SIGSYS') return forbiddenCall();
  if (exit.exitCode === 0) return undefined;
  const how = exit.signal ? `was ended by ${exit.signal}` : `exited with code ${exit.exitCode}`;
  return exit.diskFull || exit.signal === 'SIGXFSZ'
    ? failure('error', 'ExitError', `The command ${how}, having reached its ${limits.diskMb} MiB of disk.`, 'diskMb')
    : failure('error', 'ExitError', `The command ${how}.`);
}

export function lostContainer({ cause, detail }: RunnerEnd, limits: ExecLimits): Failure {
  if (cause === 'out-of-memory') return outOfMemory(limits);
  if (cause === 'policy-violation') return forbiddenCall();
  return failure('error', 'ContainerLostError', `The container ended while the command was running: ${detail}`);
}

/** A command that was itself killed is expected to take its children with it. */
export function backgroundReport(exit: CommandExit | undefined): Pick<ExecResult, 'backgroundKilled' | 'warning'> {
  const count = exit?.exitCode === null ? 0 : exit?.leftRunning;
  if (!count) return {};
  const killed = `${count} background ${count === 1 ? 'process was' : 'processes were'} killed when the command ended.`;
  const mend = "Use such a process within the command that starts it, or keep it running with a workspace's spawn().";
  return { backgroundKilled: count, warning: `${killed} ${mend}` };
}
