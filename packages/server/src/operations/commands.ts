import { once } from 'node:events';
import { invalidOptions } from '@hardwall/protocol';
import { WORKSPACE_ROOT } from '@hardwall/protocol/command';
import { parseOptions, schemas, type OpenWorkspace } from '@hardwall/sdk/remote';
import { capCommand, capWorkspace } from '../daemon/policy.js';
import type { Op, WorkspaceDescription } from '../wire/operations.js';
import { resultAnswer, valueAnswer, type Answer } from './answer.js';
import { clientGateway, requireNetwork } from './network.js';
import { clientTools, type ClientRequest } from './request.js';

export async function exec(request: ClientRequest, operation: Op<'exec' | 'spawn'>): Promise<Answer> {
  const { executor, policy, relay } = request;
  const workspace = operation.workspace === undefined ? undefined : executor.findWorkspace(operation.workspace);
  // This refuses an image or a size, which the workspace has already fixed.
  if (workspace) parseOptions(schemas.workspaceRequest, operation.request);
  const onOutput = operation.live ? relay.onOutput : undefined;
  const fromClient = { tools: clientTools(operation.tools), gateway: clientGateway(request, operation.network) };
  const given = { ...operation.request, ...fromClient, onOutput, relay, signal: relay.signal };
  const capped = capCommand(policy, given, workspace?.limits);
  if (operation.op === 'exec')
    return resultAnswer(request, await (workspace ?? executor).exec(capped.request), capped.timeoutMs);

  const { tty, service } = operation;
  if (service && !policy.services) {
    throw invalidOptions(
      `a service has no deadline, and this daemon allows a command at most ${policy.limits.timeoutMs} ms. ` +
        'Spawn it with limits.timeoutMs instead, or ask its operator to set policy.services.',
    );
  }
  const started = await workspace!.start({ ...capped.request, tty, service });
  relay.spawned(started);
  return resultAnswer(request, await started.result, service ? Number.MAX_SAFE_INTEGER : capped.timeoutMs);
}

/** The answer is false once the command has stopped reading. */
export async function writeStdin(request: ClientRequest, operation: Op<'stdin'>): Promise<Answer> {
  const [bytes] = request.data;
  if (bytes !== undefined && !(bytes instanceof Uint8Array)) throw invalidOptions('stdin takes bytes.');
  return valueAnswer(request, (await request.client.relays.get(operation.request)?.subject.write?.(bytes)) ?? false);
}

export function describeWorkspace(request: ClientRequest, { id, copyBytes }: OpenWorkspace): Answer {
  return valueAnswer(request, { id, root: WORKSPACE_ROOT, copyBytes } satisfies WorkspaceDescription);
}

export async function openWorkspace(
  request: ClientRequest,
  { options, purpose, network, keep }: Op<'workspace'>,
): Promise<Answer> {
  const { client, executor, policy, relay } = request;
  if (network) requireNetwork(request);
  const workspace = await executor.openWorkspace(
    capWorkspace(policy, { ...options, signal: relay.signal }, purpose),
    purpose,
  );
  if (!keep || relay.signal.aborted) client.closeOnDisconnect(workspace.id);
  return describeWorkspace(request, workspace);
}

/** The fork has the image and limits of its workspace, which the policy has passed. */
export async function forkWorkspace(request: ClientRequest, { workspace, keep }: Op<'fork'>): Promise<Answer> {
  const fork = await request.executor.findWorkspace(workspace).fork();
  if (!keep || request.relay.signal.aborted) request.client.closeOnDisconnect(fork.id);
  return describeWorkspace(request, fork);
}

/** Lets the client read a folder's archive, a piece at a time, until it cancels the request. */
export async function packFolder(request: ClientRequest, { workspace: id, path }: Op<'pack'>): Promise<Answer> {
  const { executor, relay } = request;
  const workspace = executor.findWorkspace(id);
  const pieces = workspace.pack(path)[Symbol.asyncIterator]();
  relay.spawned({ nextPiece: () => workspace.use(async () => (await pieces.next()).value) });
  if (!relay.signal.aborted) await once(relay.signal, 'abort');
  await pieces.return?.();
  return valueAnswer(request);
}

export async function fileOperation(request: ClientRequest, { workspace, method }: Op<'file'>): Promise<Answer> {
  const { files } = request.executor.findWorkspace(workspace);
  const [args] = request.data;
  if (!Array.isArray(args) || args.length > 3) throw invalidOptions('a file operation takes a short list.');
  return valueAnswer(request, await Reflect.apply(files[method], files, args));
}
