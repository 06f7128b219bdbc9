// Builds the status and the error message for each way that a run can fail in the runner.

import { HOOKS, type FailureKind, type ThrownReport } from '@hardwall/protocol/bridge';
import type { ErrorDetails } from '@hardwall/protocol/error-details';
import { outOfMemory } from '@hardwall/protocol/failures';
import { MAX_ERROR_TEXT } from '@hardwall/protocol/limits';
import type { Failure, RunMessage } from '@hardwall/protocol/messages';
import type { SourceError } from '../source/source-error.js';
import { errorHint } from './error-hints.js';
import type { ScriptRegistry } from './scripts.js';

/** The message with which V8 and isolated-vm refuse an allocation that would exceed the memory limit. */
const ALLOCATION_FAILED = 'Array buffer allocation failed';

function truncate(text: string, length = MAX_ERROR_TEXT): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

export function sourceFailure({ message, position }: SourceError): Failure {
  return { status: 'error', error: { name: 'SyntaxError', message: truncate(message), ...position } };
}

export function guestFailure(
  kind: FailureKind,
  thrown: ThrownReport,
  request: RunMessage,
  scripts: ScriptRegistry,
): Failure {
  if (kind === 'stuck') {
    const message =
      'The program awaits a promise that can never settle: no timer or tool call is pending. Resolve it, or do not await it.';
    return { status: 'timeout', error: { name: 'TimeoutError', message } };
  }

  const { name } = thrown;
  const { frames, position } = scripts.trace(thrown.stack);
  if (name === 'RangeError' && thrown.message.startsWith(ALLOCATION_FAILED)) {
    const { status, error } = outOfMemory(request.limits.memoryMb);
    return { status, error: { ...error, ...position } };
  }

  // V8 quotes the edited source in a message such as "import.meta.glob is not a function".
  const text = thrown.message.replaceAll(`${HOOKS}.import`, 'import');
  const hint = errorHint(name, text, request);
  const message = truncate(hint ? `${text}${/[.)]$/.test(text) ? '' : '.'} ${hint}` : text);
  const stack = truncate([`${name}: ${truncate(message, 1000)}`, ...frames].join('\n'));
  const details = JSON.parse(thrown.details || '{}') as ErrorDetails;
  const error = { name, message, ...details, ...position, stack };
  return kind === 'too-large'
    ? { status: 'output-too-large', error: { ...error, limit: 'payloadBytes' } }
    : { status: 'error', error };
}

/**
 * Describes a rejection's reason. isolated-vm passes a primitive unchanged, and replaces any object with a new Error.
 */
export function rejectionReport(reason: unknown): ThrownReport {
  if (!(reason instanceof Error))
    return { name: 'Error', message: String(reason).slice(0, MAX_ERROR_TEXT), stack: '', details: '' };
  const message = reason.message.startsWith('An object was thrown from supplied code') ? '' : reason.message;
  return {
    name: String(reason.name).slice(0, 256),
    message: message.slice(0, MAX_ERROR_TEXT),
    stack: String(reason.stack).slice(-MAX_ERROR_TEXT),
    details: '',
  };
}
