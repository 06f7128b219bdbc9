// The two places where a cell can run: a container of its own, and a workspace.

import type { CommandContainer } from '../exec/container.js';
import type { Commands } from '../exec/commands.js';
import { totalBytes } from '../exec/job.js';
import type { ExecDefaults } from '../exec/types.js';
import type { OpenWorkspace } from '../executor.js';
import type { Scope } from '../lifecycle/scope.js';
import { pick } from '../options/parse.js';
import { CallQueue } from '../sessions/call-queue.js';
import type { Session } from '../sessions/session.js';
import type { SandboxState } from '../state.js';
import { Cell } from './cell.js';
import { InterpreterHost } from './host.js';
import { makeCellJob, type CellRequest } from './job.js';
import { INTERPRETER_LIMITS } from './schemas.js';
import type { CellResult } from './types.js';

export function runCellAlone(
  scope: Scope,
  commands: Commands,
  code: string,
  request: CellRequest,
): Promise<CellResult> {
  const job = makeCellJob(code, request);
  const spec = commands.spec({ ...pick(request, ['image', 'seccomp']), language: 'python' }, job.limits);
  return new Cell(scope, job).result(async (lifecycle, work) => {
    const { signal } = lifecycle.control;
    const container = await lifecycle.queued(commands.acquire(spec, { bytes: totalBytes(job.files), signal }));
    const end = (): void => container.end('the cell has ended');
    lifecycle.lease = container.lease;
    return work(new InterpreterHost(container, request.env), false).finally(end);
  });
}

/** Gives the function that runs a workspace's cells. Its interpreter starts with the first. */
export function workspaceCells(
  state: SandboxState,
  session: Session,
  container: CommandContainer,
  { env, limits }: ExecDefaults,
): OpenWorkspace['cell'] {
  const host = new InterpreterHost(container, env);
  const queue = new CallQueue(session, state.workers.pools.queueLimit);
  const sizes = pick(limits, INTERPRETER_LIMITS);
  return (code, request) => {
    session.requireOpen();
    const cell = new Cell(state.scope, makeCellJob(code, request, sizes));
    return cell.result((lifecycle, work) => queue.take(lifecycle, () => work(host, true)));
  };
}
