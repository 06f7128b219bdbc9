import { failure, type Failure } from '../lifecycle/failures.js';

export function tooMuchTraffic(limit: number): Failure {
  const message = `More than ${limit} bytes passed through the proxy (network.limits.bytes).`;
  return failure('output-too-large', 'RangeError', message, 'network.limits.bytes');
}

export function tooManyConnections(limit: number): Failure {
  const message = `The program opened more than ${limit} connections (limits.toolCalls). Reuse them, or do less.`;
  return failure('error', 'RangeError', message, 'toolCalls');
}
