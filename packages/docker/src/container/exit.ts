import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RunnerEnd } from '@hardwall/protocol/process';
import type Docker from 'dockerode';
import { request } from '../connect/request.js';
import type { Stdio } from './stdio.js';

const EXIT_SIGKILL = 137;
const EXIT_SIGSYS = 159;
const LATE_EVENT_MS = 100;
/** How many times to wait that long for an exit. A slow engine needs many. */
const LATE_EXIT_WAITS = 20;
/** runc's words, old and new, when the kernel refuses to run a container's first program. */
const EXEC_REFUSED = /^(exec \S+|\S+ exec user process caused):? "?operation not permitted/;
const EXEC_REFUSED_ADVICE =
  "A security policy kept the container's first program from starting. Ubuntu's snap of Docker does that to every " +
  'container with no-new-privileges, which Hardwall needs: if you have the snap, install Docker from apt instead.';

export type ExitState = Pick<Docker.ContainerInspectInfo['State'], 'Running' | 'ExitCode' | 'OOMKilled'>;

export interface ExitOptions {
  docker: Docker;
  stopWaiting: AbortSignal;
  losesOomKills: boolean;
}

type Details = Docker.ContainerInspectInfo;

const isUnexplainedKill = ({ State }: Details): boolean => State.ExitCode === EXIT_SIGKILL && !State.OOMKilled;

/**
 * Tells whether the engine saw the container die although nobody had asked it to, as `docker kill` and `docker stop` do.
 * An engine that has restarted remembers neither.
 */
async function diedUnasked(docker: Docker, { Id, Created, State }: Details, signal: AbortSignal): Promise<boolean> {
  const [since, until] = [Created, State.FinishedAt].map((time) => Date.parse(time) / 1000) as [number, number];
  // The engine may log the request just after the exit that it caused.
  const query = { since, until: until + 1, filters: { container: [Id], event: ['die', 'kill', 'stop'] } };
  const read = async (abortSignal: AbortSignal): Promise<string> =>
    text(await docker.getEvents({ ...query, abortSignal } as object));
  const events = (await request(read, { signal })).split('\n').filter(Boolean);
  return events.length > 0 && events.every((line) => /^die/.test((JSON.parse(line) as { Action: string }).Action));
}

/** Reads a container's state after its attached stream has closed. */
export async function readExit(container: Docker.Container, killed: boolean, options: ExitOptions): Promise<ExitState> {
  const { docker, stopWaiting: signal } = options;
  const inspect = (): Promise<Details> => request((abortSignal) => container.inspect({ abortSignal }), { signal });
  let details = await inspect();
  if (killed) return details.State;
  // The engine learns separately, and in any order, that the stream ended, that the process exited and that it was
  // killed for lack of memory. Give the missing event time to arrive.
  const inspectLater = (): Promise<Details> => sleep(LATE_EVENT_MS).then(inspect);
  for (let waits = 0; details.State.Running && waits < LATE_EXIT_WAITS; waits++) details = await inspectLater();
  if (isUnexplainedKill(details)) details = await inspectLater();
  if (!options.losesOomKills || !isUnexplainedKill(details)) return details.State;
  // Nothing inside a container can send SIGKILL to its PID 1. So if the engine did not, we take it that the kernel did.
  return { ...details.State, OOMKilled: await diedUnasked(docker, details, signal) };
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
