import { MODULE_FILE_PREFIX, PROGRAM_FILE_PREFIX, type Bridge, type ThrownReport } from '@hardwall/protocol/bridge';
import { apply, builtins, define, indexOf, inherits, slice, stringify } from '@hardwall/protocol/codec/intrinsics';
import { errorDetails } from '@hardwall/protocol/error-details';
import { MAX_ERROR_TEXT } from '@hardwall/protocol/limits';
import { rememberError } from './recent-errors.js';

const { captureStackTrace, prototype: errorPrototype } = Error;
const errorToString = errorPrototype.toString;
const SHOWN_REASONS = 5;
const FRAME = '\n    at ';

/** Makes every stack show only the guest's own frames, at their positions in the caller's original source. */
export function hideInternalFrames(query: Bridge['query']): void {
  // The guest core's frames count against this limit before they are filtered out, so it is raised.
  Error.stackTraceLimit = 30;
  const formatStack = (error: Error, sites: NodeJS.CallSite[]): string => {
    const frames = guestFrames(sites);
    const located = frames && query('locate', frames);
    rememberError(error, located);
    return `${apply(errorToString, error, [])}${located}`;
  };
  define(Error, 'prepareStackTrace', formatStack, false);
}

function guestFrames(sites: NodeJS.CallSite[]): string {
  let stack = '';
  for (let index = 0; index < sites.length && stack.length < MAX_ERROR_TEXT; index++) {
    const site = sites[index]!;
    const file = site.getScriptNameOrSourceURL() ?? '';
    if (indexOf(file, PROGRAM_FILE_PREFIX) !== 0 && indexOf(file, MODULE_FILE_PREFIX) !== 0) continue;
    // The first line of prepared source is the wrapper that the runner added.
    const line = site.getLineNumber()! - 1;
    if (line < 1) continue;
    const place = `${file}:${line}:${site.getColumnNumber()}`;
    const name = site.getFunctionName();
    stack += `${FRAME}${site.isAsync() ? 'async ' : ''}${name && name !== 'eval' ? `${slice(name, 0, 200)} (${place})` : place}`;
  }
  return stack;
}

/** Captures the current stack. This is cheap, because the stack is not formatted until `framesOf` reads it. */
export function captureStack(): object {
  const site = { __proto__: null };
  captureStackTrace(site);
  return site;
}

export function framesOf(site: object): string {
  const stack = `${(site as Error).stack}`;
  const start = indexOf(stack, FRAME);
  return start < 0 ? '' : slice(stack, start);
}

export function frameAt(place: string): string {
  return FRAME + place;
}

export function isError(value: unknown): value is Error {
  return inherits(errorPrototype, value);
}

/** Returns the string that `read` gives, or `fallback` if it throws or gives another type. */
function readString(read: () => unknown, fallback: string): string {
  try {
    const text = read();
    return typeof text === 'string' ? text : fallback;
  } catch {
    return fallback;
  }
}

/**
 * Lists an AggregateError's first reasons, since its own message ("All promises were rejected") does not explain it.
 */
function reasonsOf(error: Error): string {
  const reasons: unknown[] = error.name === 'AggregateError' ? (error as AggregateError).errors : [];
  let text = '';
  for (let index = 0; index < reasons.length && index < SHOWN_REASONS; index++) {
    text += ` [${index}] ${builtins.String(reasons[index])}`;
  }
  return text;
}

export function describeDetails(thrown: unknown): string {
  return stringify(errorDetails(thrown));
}

/** Describes a thrown value. The value is the guest's, so any of its getters may itself throw. */
export function describeThrown(thrown: unknown, site?: object): ThrownReport {
  const error = thrown as Error;
  const asText = (): string =>
    readString(() => stringify(thrown), '') || readString(() => builtins.String(thrown), 'an object');
  const isRealError = readString(() => (isError(thrown) ? 'yes' : ''), '') !== '';
  const message = isRealError
    ? readString(() => builtins.String(error.message), '') + readString(() => reasonsOf(error), '')
    : typeof thrown === 'string'
      ? thrown
      : asText();
  const stack = readString(() => (site ? framesOf(site) : error.stack), '');
  return {
    name: slice(isRealError ? readString(() => error.name, 'Error') : 'Error', 0, 256),
    // This is one character more than the runner keeps, so that the runner can tell that the message was truncated.
    message: slice(message, 0, MAX_ERROR_TEXT + 1),
    // The end of the stack is kept, because the frames come after a message that may be of any length.
    stack: slice(stack, -MAX_ERROR_TEXT),
    details: describeDetails(thrown),
  };
}
