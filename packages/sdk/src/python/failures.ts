// The wording of the failures that only a Python cell can have.

import { HardwallError, ProtocolError } from '@hardwall/protocol';
import type { CommandExit } from '@hardwall/protocol/command';
import { ContainerLost } from '../exec/container.js';
import { exitFailure, limitFailure, lostContainer } from '../exec/failures.js';
import type { ExecLimits } from '../exec/types.js';
import { brokeProtocol, failure, type Failure } from '../lifecycle/failures.js';
import type { Failed } from '../lifecycle/result.js';

/** How an interpreter ended: by itself or at a limit, with its container, or because we killed it for a fault. */
export type InterpreterEnd = CommandExit | ContainerLost | ProtocolError;

export const VARIABLES_LOST =
  'The Python interpreter was restarted, so its variables and imports are gone. Its files are still there.';

export function outOfCpu(cpuMs: number): Failed {
  return failure('timeout', 'TimeoutError', `The cell used more than ${cpuMs} ms of CPU time (limits.cpuMs).`, 'cpuMs');
}

function commandFailure(end: InterpreterEnd, limits: ExecLimits): Failure {
  if (end instanceof ProtocolError) return brokeProtocol(end.message);
  if (end instanceof ContainerLost)
    return end.end instanceof ProtocolError ? brokeProtocol(end.end.message) : lostContainer(end.end, limits);
  const exited = failure('error', 'ExitError', 'The command exited with code 0.');
  return limitFailure(end, limits) ?? exitFailure(end, 'python3', limits) ?? exited;
}

/** An interpreter ends as a command does, but a run has no status for too many processes. */
export function endFailure(end: InterpreterEnd, limits: ExecLimits): Failed {
  const { status, error } = commandFailure(end, limits);
  const message = error.message.replace(/^The (command|runner)/, 'Python');
  return { status: status === 'too-many-processes' ? 'error' : status, error: { ...error, message } };
}

export function cannotStart(reason: string, stderr: string): HardwallError {
  const advice = 'Use an image with Python 3.9 or later as `python3`, such as one from `hardwall image build python`.';
  return new HardwallError('RUNNER_UNAVAILABLE', [reason, stderr.trim(), advice].filter(Boolean).join('\n'));
}
