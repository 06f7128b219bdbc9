import { HardwallError } from '@hardwall/protocol';
import { jsonAnswer, NO_CONTENT, type Answer } from '../answer.js';
import type { Call, Route } from '../route.js';
import { findWorkspace } from './workspaces.js';

async function remove({ caller, params }: Call): Promise<Answer> {
  if (await caller.sandbox.snapshots.delete(params.id)) return NO_CONTENT;
  throw new HardwallError('SNAPSHOT_NOT_FOUND', 'there is no snapshot with that id. GET /v1/snapshots lists them.');
}

export const snapshotRoutes: Route[] = [
  {
    method: 'POST',
    path: '/v1/workspaces/{id}/snapshot',
    op: 'snapshot',
    summary: "Keep a workspace's files in the store. `from` opens them as a workspace or a Python context",
    gives: 'Snapshot',
    handle: async (call) => jsonAnswer(await (await findWorkspace(call)).snapshot()),
  },
  {
    method: 'POST',
    path: '/v1/workspaces/{id}/fork',
    op: 'fork',
    summary: 'Open a second workspace with the same files',
    gives: 'Session',
    handle: async (call) => jsonAnswer({ id: (await (await findWorkspace(call)).fork()).id }),
  },
  {
    method: 'GET',
    path: '/v1/snapshots',
    op: 'listSnapshots',
    summary: "List this identity's snapshots, newest first",
    gives: 'Snapshots',
    handle: async ({ caller }) => jsonAnswer({ snapshots: await caller.sandbox.snapshots.list() }),
  },
  { method: 'DELETE', path: '/v1/snapshots/{id}', op: 'deleteSnapshot', summary: 'Delete a snapshot', handle: remove },
];
