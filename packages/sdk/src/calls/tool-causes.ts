import { isDeepStrictEqual } from 'node:util';
import { errorDetails, toCallFailure, type ErrorCause, type RunError } from '@hardwall/protocol';

const KEPT_FAILURES = 128;
const COMPARED_CHARACTERS = 1000;

/**
 * Remembers the causes of the errors that a run's tools threw. A guest is not told them, since a tool may wrap an error
 * in order to hide it. They are put back if that error ends the run.
 */
export class ToolCauses {
  readonly #failures: ErrorCause[] = [];

  add(thrown: unknown): void {
    const { name, message } = toCallFailure(thrown);
    const failure = { name, message: message.slice(0, COMPARED_CHARACTERS), ...structuredClone(errorDetails(thrown)) };
    if (this.#failures.push(failure) > KEPT_FAILURES) this.#failures.shift();
  }

  /** Gives the innermost error its cause, unless failures with different causes look the same as it does. */
  restore(error: RunError): void {
    let last: ErrorCause = error;
    while (last.cause) last = last.cause;
    // A hint may have been added to the message.
    const [first, ...others] = this.#failures.filter(
      ({ name, message, code }) => name === last.name && code === last.code && last.message.startsWith(message),
    );
    if (!first?.cause || !others.every(({ cause }) => isDeepStrictEqual(cause, first.cause))) return;
    last.cause = first.cause;
    Object.assign(error, structuredClone(errorDetails(error)));
  }
}
