import { HardwallError } from '@hardwall/protocol';
import type { PythonContext } from '@hardwall/sdk';
import { contextIds } from '@hardwall/sdk/remote';
import { jsonAnswer, NO_CONTENT, type Answer } from '../answer.js';
import type { Caller } from '../caller.js';
import type { Call, Route } from '../route.js';
import { perform, permitted, toolsOf, type Reach } from './work.js';

function find({ caller, params }: Call): NonNullable<ReturnType<Caller['contexts']['get']>> {
  const found = caller.contexts.get(params.id);
  if (found) return found;
  const message =
    'there is no open context with that id. It may have been deleted, or unused for limits.idleMs: open a new one.';
  throw new HardwallError('SESSION_CLOSED', message);
}

async function open({ caller, service, exchange, signal }: Call, body: Reach): Promise<Answer> {
  const tools = await toolsOf(body);
  // Each cell gets tools of its own. These are given so that a bad name is refused now.
  const named = caller.tools.make(tools, AbortSignal.abort());
  const context = await caller.sandbox.context({ ...permitted(service.policy, body), tools: named, signal });
  const id = contextIds.get(context) ?? (context as unknown as PythonContext).workspace.id;
  const session = exchange.identity.executor.findSession(id);
  if (session) caller.contexts.set(id, { context, tools });
  session?.onEnd(() => caller.contexts.delete(id));
  return jsonAnswer({ id });
}

async function runCell(call: Call, { code, ...body }: Reach & { code: string }): Promise<Answer> {
  const { context, tools } = find(call);
  const options = { ...permitted(call.service.policy, body), tools: {} };
  const offered = body.tools ? await toolsOf(body) : tools;
  return perform(call, 'program', offered, (own) => context.run(code, { ...options, ...own }));
}

export const contextRoutes: Route[] = [
  {
    method: 'POST',
    path: '/v1/contexts',
    op: 'context',
    summary: "Open a context, whose variables last between cells. A Python context's id is also its workspace's",
    takes: 'ContextRequest',
    bodyOptional: true,
    gives: 'Session',
    handle: open,
  },
  {
    method: 'POST',
    path: '/v1/contexts/{id}/run',
    op: 'cell',
    summary: 'Run a cell in a context',
    takes: 'CellRequest',
    gives: { results: 'RunResult' },
    handle: runCell,
  },
  {
    method: 'DELETE',
    path: '/v1/contexts/{id}',
    op: 'deleteContext',
    summary: 'End a context',
    followsUp: () => true,
    handle: async (call) =>
      find(call)
        .context.close()
        .then(() => NO_CONTENT),
  },
];
