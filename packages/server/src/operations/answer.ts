import { codecErrorKind, encode, encodedBytes, HardwallError, MIB, type Encoded } from '@hardwall/protocol';
import type { ExecResult, RunResult } from '@hardwall/sdk';
import { EncodedValue } from '@hardwall/sdk/remote';
import type { RequestOutcome } from '../admin/metrics.js';
import { oversize } from '../daemon/oversize.js';
import type { ClientRequest } from './request.js';

/** The daemon keeps each function until its execution ends, at several times the memory that it costs the guest. */
const MAX_FUNCTIONS = 100_000;

export interface Answer {
  outcome: RequestOutcome;
  values: Encoded[];
  /** The run's deadline, which also applies to the client's check. */
  timeoutMs?: number;
}

/** Gives undefined if the values are over the limit. A function is added to `functions`, and sent as its index. */
function encodeAll(values: unknown[], maxBytes: number, functions?: object[]): Encoded[] | undefined {
  const retain = functions && ((fn: unknown): number => functions.push(fn as object) - 1);
  const options = { maxBytes, subject: 'The answer', stacks: true, retain };
  try {
    const encoded = values.map((value) => (value instanceof EncodedValue ? value.encoded : encode(value, options)));
    return encoded.reduce((sum, value) => sum + encodedBytes(value), 0) <= maxBytes ? encoded : undefined;
  } catch (error) {
    if (codecErrorKind(error) === 'too-large') return undefined;
    throw error;
  }
}

export function valueAnswer({ policy }: ClientRequest, value?: unknown): Answer {
  const values = encodeAll([value], policy.responseBytes);
  if (values) return { outcome: { status: 'ok' }, values };
  const message = `it is over the daemon's limit of ${policy.responseBytes} bytes (policy.responseBytes).`;
  throw new HardwallError('FILE_ERROR', message);
}

/** A result that is too large to send is replaced by one that says so. */
export function resultAnswer(
  { policy }: ClientRequest,
  result: RunResult | ExecResult,
  timeoutMs: number,
  { functions = [], ...extraFields }: { functions?: object[]; executionId?: string } = {},
): Answer {
  const answer = (given: RunResult | ExecResult, maxBytes: number): Answer | undefined => {
    // The client has its own record of the calls.
    const { value, calls: _, ...report } = given as typeof given & { value?: unknown };
    const values = encodeAll([{ ...report, ...extraFields }, value], maxBytes, functions);
    return values && { outcome: { tier: 'container', ...given }, values, timeoutMs };
  };
  const kept = functions.length;
  const whole = answer(result, policy.responseBytes);
  if (whole && functions.length <= MAX_FUNCTIONS) return whole;
  functions.length = kept;
  const smaller = oversize(result, policy.responseBytes);
  const message = `A daemon keeps at most ${MAX_FUNCTIONS} functions for one execution. Return fewer, or start another.`;
  return answer(whole ? ({ ...smaller, error: { name: 'RangeError', message } } as RunResult) : smaller, MIB)!;
}
