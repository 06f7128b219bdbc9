import { HardwallError, invalidOptions, messageOf } from '@hardwall/protocol';
import type { Workspace } from '@hardwall/sdk';
import type { LocalWorkspace } from '@hardwall/sdk/remote';
import { jsonAnswer, NO_CONTENT, type Answer } from '../answer.js';
import type { Call, Route } from '../route.js';
import { perform, permitted, toolsOf, type Reach } from './work.js';

export const findWorkspace = ({ caller, params }: Call): Promise<Workspace> =>
  caller.sandbox.workspace({ id: params.id });
const findLocal = ({ exchange, params }: Call): LocalWorkspace => exchange.identity.executor.findWorkspace(params.id);

/** A file that is too large, or is a folder, is the request's mistake and not the daemon's. */
function asRefusal(error: unknown): never {
  throw error instanceof HardwallError && error.code === 'FILE_ERROR' ? invalidOptions(messageOf(error)) : error;
}

async function open({ caller, service, signal }: Call, body: Reach): Promise<Answer> {
  const { id } = await caller.sandbox.workspace({ ...permitted(service.policy, body), signal });
  return jsonAnswer({ id });
}

async function exec(call: Call, body: Reach): Promise<Answer> {
  const workspace = await findWorkspace(call);
  const request = permitted(call.service.policy, body);
  return perform(call, 'command', await toolsOf(body), (own) => workspace.exec({ ...request, ...own }));
}

async function download(call: Call): Promise<Answer> {
  const { service, stream, signal, params } = call;
  await findLocal(call)
    .streams.read(params.path, async (chunk) => {
      await service.untilClosed(stream.write(chunk.length, () => [chunk]));
      signal.throwIfAborted();
    })
    .catch(asRefusal);
  stream.end();
  return NO_CONTENT;
}

async function* bodyOf({ service, exchange, incoming }: Call): AsyncGenerator<Uint8Array> {
  const chunks = incoming.iterator({ destroyOnReturn: false });
  const cutShort = (): Promise<never> => Promise.reject(invalidOptions('the body was cut short.'));
  exchange.waitForPeer(true);
  try {
    for (let next; !(next = await service.untilClosed(chunks.next().catch(cutShort))).done;) yield next.value;
  } finally {
    void chunks.return!();
  }
}

async function upload(call: Call): Promise<Answer> {
  const { streams, limits } = findLocal(call);
  if (Number(call.incoming.headers['content-length']) > limits.transferBytes!) {
    const message = `the file is over ${limits.transferBytes} bytes. Raise the workspace's limits.transferBytes.`;
    throw new HardwallError('REQUEST_TOO_LARGE', message);
  }
  await streams.write(call.params.path, bodyOf(call)).catch(asRefusal);
  return NO_CONTENT;
}

export const workspaceRoutes: Route[] = [
  {
    method: 'POST',
    path: '/v1/workspaces',
    op: 'workspace',
    summary: 'Open a workspace, whose files last between commands',
    takes: 'WorkspaceRequest',
    bodyOptional: true,
    gives: 'Session',
    handle: open,
  },
  {
    method: 'POST',
    path: '/v1/workspaces/{id}/exec',
    op: 'workspaceExec',
    summary: 'Run a command in a workspace',
    takes: 'WorkspaceExecRequest',
    gives: { results: 'ExecResult' },
    handle: exec,
  },
  {
    method: 'GET',
    path: '/v1/workspaces/{id}/files/{path}',
    op: 'readFile',
    summary: "Read a workspace's file",
    gives: 'bytes',
    handle: download,
  },
  {
    method: 'PUT',
    path: '/v1/workspaces/{id}/files/{path}',
    op: 'writeFile',
    summary: "Replace a workspace's file, whole or not at all, and create any missing folders",
    takes: 'bytes',
    handle: upload,
  },
  {
    method: 'DELETE',
    path: '/v1/workspaces/{id}',
    op: 'deleteWorkspace',
    summary: 'End a workspace, and cancel its commands',
    followsUp: () => true,
    handle: async (call) =>
      findLocal(call)
        .close()
        .then(() => NO_CONTENT),
  },
];
