// A daemon only relays a network's bytes. The rules, the secrets and the end of TLS are in the client.

import { once } from 'node:events';
import { invalidOptions } from '@hardwall/protocol';
import type { Gateway, NetworkAccess } from '@hardwall/sdk/remote';
import type { Op } from '../wire/operations.js';
import { valueAnswer, type Answer } from './answer.js';
import type { ClientRequest } from './request.js';

export function requireNetwork({ policy }: ClientRequest): void {
  if (!policy.network)
    throw invalidOptions('this daemon allows neither `network` nor `forward`. Its operator can set policy.network.');
}

export function clientGateway(request: ClientRequest, access: NetworkAccess | undefined): Gateway | undefined {
  if (!access) return undefined;
  requireNetwork(request);
  return async () => ({ access, serve: (_, dial) => request.relay.streams.open(dial) });
}

/** Lets the client open streams to a workspace's ports, until it cancels the request or the workspace ends. */
export async function relayPorts(request: ClientRequest, { workspace }: Op<'ports'>): Promise<Answer> {
  const { executor, relay } = request;
  requireNetwork(request);
  const ports = await executor.findWorkspace(workspace).ports();
  relay.streams.open(ports.dial);
  relay.spawned();
  if (!relay.signal.aborted) await Promise.race([ports.closed, once(relay.signal, 'abort')]);
  ports.close();
  return valueAnswer(request);
}
