import { HardwallError, type Encoded } from '@hardwall/protocol';
import type { ExecRequest, ExecResult, Handles, RunResult } from '@hardwall/sdk';
import { notify, RemoteCall, type RemoteWork } from '@hardwall/sdk/remote';
import { fromCallFailure } from '../wire/failure.js';
import type { Operation } from '../wire/operations.js';
import type { Channel, OpenRequest, RequestOptions } from './channel.js';

const NO_VALUE: Encoded = { text: '' };
const FAILURE_TOO_LONG = { name: 'Error', message: 'The failure was too long to send.' };

export interface CallHooks extends Pick<ExecRequest, 'onOutput'> {
  onSpawned?(request: number): void;
  /** Gives the local function that stands for one which the daemon keeps. */
  revive?(report: Partial<Handles>, handle: number): unknown;
}

/** Performs a run or a command on the daemon, translating between the wire's messages and the SDK's RemoteCall. */
export function callDaemon<Result extends RunResult | ExecResult>(
  channel: Channel,
  operation: Operation,
  work: RemoteWork,
  { onOutput, onSpawned, revive }: CallHooks = {},
): Promise<Result> {
  let request: OpenRequest;
  const awaitingHold: ((refusal: string | undefined) => void)[] = [];
  const call = new RemoteCall(channel.scope, work, {
    begin() {
      request.send({ type: 'hold', id: request.id });
      return new Promise((resolve) => awaitingHold.push(resolve));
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

  const onEvent: RequestOptions['onEvent'] = (event, [value = NO_VALUE], from) => {
    request = from;
    switch (event.type) {
      case 'log':
        return call.log({ level: event.level, text: String(request.decode(value)) });
      case 'output': {
        const bytes = new Uint8Array(value.bytes ?? []);
        return notify('onOutput', onOutput, { stream: event.stream, phase: event.phase, bytes });
      }
      case 'spawned':
        return onSpawned?.(request.id);
      case 'call':
        return call.receiveCall(event.call, event.name, event.failure ? fromCallFailure(event.failure) : value);
      case 'abort':
        return call.calls.cancel(event.call);
      case 'held':
        return awaitingHold.shift()?.(event.refusal);
      case 'ended':
        return void call.endCalls(new DOMException(event.message, event.name));
    }
  };

  return call.result(async () => {
    const { control, span } = call.lifecycle;
    const encoded = work.data.map(([, value]) => value);
    const answer = await channel.request(operation, { encoded, signal: control.signal, span, onEvent });
    const { values, payloadBytes, timeoutMs = work.limits.timeoutMs } = answer;
    // A daemon that has not decoded the value sends the limit that it would have applied.
    const maxValueBytes = payloadBytes
      ? Math.min(payloadBytes, work.limits.payloadBytes)
      : answer.request.maxValueBytes;
    try {
      const report = answer.request.decode(values[0]) as Result & Partial<Handles>;
      const value = values[1] ?? NO_VALUE;
      return { report, timeoutMs, value, maxValueBytes, revive: revive && ((handle) => revive(report, handle)) };
    } catch (cause) {
      throw new HardwallError('DAEMON_UNAVAILABLE', "the daemon's answer could not be read.", { cause });
    }
  }) as Promise<Result>;
}
