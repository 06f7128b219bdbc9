import { fromCallFailure, HardwallError, type Encoded } from '@hardwall/protocol';
import type { Tunnel } from '@hardwall/protocol/tunnel';
import type { ExecRequest, ExecResult, Handles, RunResult } from '@hardwall/sdk';
import { notify, RemoteRequest, type Gateway, type OpenGateway, type RemoteWork } from '@hardwall/sdk/remote';
import type { DaemonMessage } from '../wire/messages.js';
import type { Operation } from '../wire/operations.js';
import type { Channel, OpenRequest, RequestOptions } from './channel.js';
import { tunnelOver } from './network.js';

const NO_VALUE: Encoded = { text: '' };
const FAILURE_TOO_LONG = { name: 'Error', message: 'The failure was too long to send.' };

export interface CallHooks extends Pick<ExecRequest, 'onOutput'> {
  gateway?: Gateway | undefined;
  onSpawned?(request: number): void;
  /** Gives the local function that stands for one which the daemon keeps. */
  revive?(report: Partial<Handles>, handle: number): unknown;
}

/** Performs a run or a command on the daemon, translating between the wire's messages and the SDK's RemoteRequest. */
export function performOnDaemon<Result extends RunResult | ExecResult>(
  channel: Channel,
  operation: Operation,
  work: RemoteWork,
  { onOutput, onSpawned, revive, gateway }: CallHooks = {},
): Promise<Result> {
  let request: OpenRequest;
  let network: OpenGateway | undefined;
  let tunnel: Tunnel | undefined;
  const pauseRequests: ((refusal: string | undefined) => void)[] = [];
  const remote = new RemoteRequest(channel.scope, work, {
    begin() {
      request.send({ type: 'hold', id: request.id });
      return new Promise((resolve) => pauseRequests.push(resolve));
    },
    end: () => request.send({ type: 'resume', id: request.id }),
    reply(id, reply) {
      const message = { type: 'reply', id: request.id, call: id } as const;
      if ('value' in reply) return request.send(message, [reply.value]);
      try {
        request.send({ ...message, failure: reply.failure });
      } catch {
        request.send({ ...message, failure: FAILURE_TOO_LONG });
      }
    },
  });

  async function sendPackageFile({
    id,
    call,
    bundleId,
    key,
  }: Extract<DaemonMessage, { type: 'import' }>): Promise<void> {
    const files = (await (await work.packages)?.loadPackageFile(bundleId, key)) ?? {};
    try {
      request.send({ type: 'reply', id, call }, [{ text: JSON.stringify(files) }]);
    } catch (error) {
      // The files are over the daemon's limit, so the import throws that error in the guest.
      const script = `throw new RangeError(${JSON.stringify((error as Error).message)})`;
      request.send({ type: 'reply', id, call }, [{ text: JSON.stringify({ [key]: script }) }]);
    }
  }

  function openTunnel(open: OpenGateway): Tunnel {
    const accept = remote.serveNetwork(open, (port) => tunnel!.open(port));
    return tunnelOver(request, accept);
  }

  const onEvent: RequestOptions['onEvent'] = (event, [value = NO_VALUE], from) => {
    request = from;
    switch (event.type) {
      case 'log':
        return remote.log({ level: event.level, text: String(request.decode(value)) });
      case 'output': {
        const bytes = new Uint8Array(value.bytes ?? []);
        return notify('onOutput', onOutput, { stream: event.stream, phase: event.phase, bytes });
      }
      case 'spawned':
        return onSpawned?.(request.id);
      case 'call': {
        const args = event.failure ? fromCallFailure(event.failure) : value;
        return remote.receiveCall(event.call, event.name, args, request.maxValueBytes);
      }
      case 'stream':
        return network && (tunnel ??= openTunnel(network)).receive(event.message, value.bytes);
      case 'step':
        return work.recording?.step(event.step);
      case 'import':
        return void sendPackageFile(event);
      case 'abort':
        return remote.cancelCall(event.call);
      case 'held':
        return pauseRequests.shift()?.(event.refusal);
      case 'ended':
        return void remote.endCalls(new DOMException(event.message, event.name));
    }
  };

  return remote.result(async (signal, span) => {
    if (gateway) network = await gateway();
    const asked = { ...operation, ...(network && { network: network.access }) } as Operation;
    const answer = await channel
      .request(asked, { data: work.values, packages: work.packages, signal, span, onEvent })
      .finally(() => tunnel?.close());
    const { values, timeoutMs = work.limits.timeoutMs } = answer;
    const { maxValueBytes } = answer.request;
    try {
      const report = answer.request.decode(values[0]) as Result & Partial<Handles>;
      const value = values[1] ?? NO_VALUE;
      return { report, timeoutMs, value, maxValueBytes, revive: revive && ((handle) => revive(report, handle)) };
    } catch (cause) {
      throw new HardwallError('DAEMON_UNAVAILABLE', "the daemon's answer could not be read.", { cause });
    }
  }) as Promise<Result>;
}
