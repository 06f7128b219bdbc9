import { setTimeout as sleep } from 'node:timers/promises';
import type { RunnerEnd } from '@hardwall/protocol/process';
import type Docker from 'dockerode';
import { request } from '../connect/request.js';
import type { Stdio } from './stdio.js';

const EXIT_SIGKILL = 137;
const EXIT_SIGSYS = 159;
const LATE_EVENT_MS = 100;
/** runc's words, old and new, when the kernel refuses to run a container's first program. */
const EXEC_REFUSED = /^(exec \S+|\S+ exec user process caused):? "?operation not permitted/;
const EXEC_REFUSED_ADVICE =
  "A security policy kept the container's first program from starting. Ubuntu's snap of Docker does that to every " +
  'container with no-new-privileges, which Hardwall needs: if you have the snap, install Docker from apt instead.';

export type ExitState = Pick<Docker.ContainerInspectInfo['State'], 'Running' | 'ExitCode' | 'OOMKilled'>;

/** Reads a container's state after its attached stream has closed. */
export async function readExit(container: Docker.Container, killed: boolean, signal: AbortSignal): Promise<ExitState> {
  const inspect = async (): Promise<ExitState> =>
    (await request((abortSignal) => container.inspect({ abortSignal }), { signal })).State;
  const state = await inspect();
  const unexplained = state.Running || (state.ExitCode === EXIT_SIGKILL && !state.OOMKilled);
  if (killed || !unexplained) return state;
  // The engine learns separately, and in any order, that the stream ended, that the process exited and that it was
  // killed for lack of memory. Give the missing event time to arrive.
  await sleep(LATE_EVENT_MS);
  return inspect();
}

export function describeExit(
  { Running, ExitCode, OOMKilled }: ExitState,
  { stderrTail, sawOutOfMemory }: Pick<Stdio, 'stderrTail' | 'sawOutOfMemory'>,
  killed: boolean,
): RunnerEnd {
  const exit = Running ? 'the connection to the container was cut' : `exit code ${ExitCode}`;
  const detail = `${exit}\n${stderrTail.toString()}`.trim();
  // Our own SIGKILL causes neither of these two, so they happened before it and are the real cause.
  if (ExitCode === EXIT_SIGSYS) return { cause: 'policy-violation', detail };
  if (OOMKilled || sawOutOfMemory) return { cause: 'out-of-memory', detail };
  if (EXEC_REFUSED.test(stderrTail.toString())) return { cause: 'crashed', detail, advice: EXEC_REFUSED_ADVICE };
  return { cause: killed ? 'killed' : 'crashed', detail };
}
