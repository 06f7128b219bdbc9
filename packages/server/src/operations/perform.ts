import { HardwallError } from '@hardwall/protocol';
import { capCommand } from '../daemon/policy.js';
import type { Operation } from '../wire/operations.js';
import { valueAnswer, type Answer } from './answer.js';
import {
  describeWorkspace,
  exec,
  fileOperation,
  forkWorkspace,
  openWorkspace,
  packFolder,
  writeStdin,
} from './commands.js';
import { relayPorts } from './network.js';
import type { ClientRequest } from './request.js';
import { cell, invoke, openContext, run } from './runs.js';

/** Performs a client's operation on its identity's executor. */
export async function perform(request: ClientRequest, operation: Operation): Promise<Answer> {
  const { client, executor, policy, relay } = request;
  // The SDK rejects a cancelled opening with the signal's reason, which must not be logged as a fault of the daemon.
  const explainCancellation = (error: unknown): never => {
    throw error === relay.signal.reason ? new HardwallError('SESSION_CLOSED', 'it was cancelled.') : error;
  };
  switch (operation.op) {
    case 'run':
      return run(request, operation);
    case 'cell':
      return cell(request, operation);
    case 'invoke':
      return invoke(request, operation);
    case 'context':
      return openContext(request, operation).catch(explainCancellation);
    case 'exec':
    case 'spawn':
      return exec(request, operation);
    case 'stdin':
      return writeStdin(request, operation);
    case 'steer':
      return valueAnswer(request, await client.relays.get(operation.request)?.subject.steer?.(operation.action));
    case 'workspace':
      return openWorkspace(request, operation).catch(explainCancellation);
    case 'ports':
      return relayPorts(request, operation);
    case 'pack':
      return packFolder(request, operation);
    case 'pack-next':
      return valueAnswer(request, await client.relays.get(operation.request)?.subject.nextPiece?.());
    case 'snapshot':
      return valueAnswer(request, await executor.findWorkspace(operation.workspace).snapshot());
    case 'fork':
      return forkWorkspace(request, operation);
    case 'list-snapshots':
      return valueAnswer(request, await executor.snapshots.list());
    case 'get-snapshot':
      return valueAnswer(request, await executor.snapshots.get(operation.id));
    case 'delete-snapshot':
      return valueAnswer(request, await executor.snapshots.delete(operation.id));
    case 'find':
      return describeWorkspace(request, executor.findWorkspace(operation.workspace));
    case 'file':
      return fileOperation(request, operation);
    case 'warm': {
      const { target } = operation;
      await executor.warm(typeof target === 'object' ? capCommand(policy, target).request : target);
      return valueAnswer(request);
    }
    case 'store':
      return valueAnswer(request, await request.store.perform(operation.call, request.data[0]));
    case 'stats':
      return valueAnswer(request, await executor.stats());
    case 'end':
      return valueAnswer(request, await executor.findSession(operation.session)?.close());
    case 'leave':
      return valueAnswer(request, await client.leave());
  }
}
