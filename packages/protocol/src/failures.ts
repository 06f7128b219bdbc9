// Failures that either the runner or the host may detect first, so that both word them in the same way.

import type { Failure } from './messages.js';

export function outOfMemory(memoryMb: number): Failure {
  const message = `The program used more than its ${memoryMb} MiB of memory (limits.memoryMb). Hold less data at once.`;
  return { status: 'out-of-memory', error: { name: 'OutOfMemoryError', message, limit: 'memoryMb' } };
}

export function cpuLimitExceeded(cpuMs: number): Failure {
  const message = `The program used more than its ${cpuMs} ms of CPU time (limits.cpuMs). Look for an endless loop, or do less.`;
  return { status: 'timeout', error: { name: 'TimeoutError', message, limit: 'cpuMs' } };
}

export function payloadLimitExceeded(message: string): Failure {
  return { status: 'output-too-large', error: { name: 'DataCloneError', message, limit: 'payloadBytes' } };
}
