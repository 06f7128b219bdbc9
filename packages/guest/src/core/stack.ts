import { MODULE_FILE_PREFIX, PROGRAM_FILE_PREFIX, type Bridge, type ThrownReport } from '@hardwall/protocol/bridge';
import { apply, builtins, define, indexOf, inherits, slice, stringify } from '@hardwall/protocol/codec/intrinsics';
import { MAX_ERROR_TEXT } from '@hardwall/protocol/limits';

const { captureStackTrace, prototype: errorPrototype } = Error;
const errorToString = errorPrototype.toString;
const SHOWN_REASONS = 5;
const FRAME = '\n    at ';

export function hideOurFrames(ask: Bridge['ask']): void {
  // Our own frames count against the limit before they are left out.
  Error.stackTraceLimit = 30;
  const formatStack = (error: Error, sites: NodeJS.CallSite[]): string => {
    const frames = guestFrames(sites);
    return `${apply(errorToString, error, [])}${frames && ask('locate', frames)}`;
  };
  define(Error, 'prepareStackTrace', formatStack, false);
}

function guestFrames(sites: NodeJS.CallSite[]): string {
  let stack = '';
  for (let index = 0; index < sites.length && stack.length < MAX_ERROR_TEXT; index++) {
    const site = sites[index]!;
    const file = site.getScriptNameOrSourceURL() ?? '';
    if (indexOf(file, PROGRAM_FILE_PREFIX) !== 0 && indexOf(file, MODULE_FILE_PREFIX) !== 0) continue;
    // The first line of prepared source is our wrapper.
    const line = site.getLineNumber()! - 1;
    if (line < 1) continue;
    const place = `${file}:${line}:${site.getColumnNumber()}`;
    const name = site.getFunctionName();
    stack += `${FRAME}${site.isAsync() ? 'async ' : ''}${name && name !== 'eval' ? `${slice(name, 0, 200)} (${place})` : place}`;
  }
  return stack;
}

/** Where the guest is now. It is cheap until `framesOf` reads it. */
export function here(): object {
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

function attempt(read: () => unknown, fallback: string): string {
  try {
    const text = read();
    return typeof text === 'string' ? text : fallback;
  } catch {
    return fallback;
  }
}

/** "All promises were rejected" says nothing without them. */
function reasonsOf(error: Error): string {
  const reasons: unknown[] = error.name === 'AggregateError' ? (error as AggregateError).errors : [];
  let text = '';
  for (let index = 0; index < reasons.length && index < SHOWN_REASONS; index++) {
    text += ` [${index}] ${builtins.String(reasons[index])}`;
  }
  return text;
}

/** Reads a thrown value, whose every getter may itself throw. */
export function describeThrown(thrown: unknown, site?: object): ThrownReport {
  const error = thrown as Error;
  const shown = (): string =>
    attempt(() => stringify(thrown), '') || attempt(() => builtins.String(thrown), 'an object');
  const real = attempt(() => (isError(thrown) ? 'yes' : ''), '') !== '';
  const message = real
    ? attempt(() => builtins.String(error.message), '') + attempt(() => reasonsOf(error), '')
    : typeof thrown === 'string'
      ? thrown
      : shown();
  const stack = attempt(() => (site ? framesOf(site) : error.stack), '');
  return {
    name: slice(real ? attempt(() => error.name, 'Error') : 'Error', 0, 256),
    // One more than is kept, so that the runner can tell that it was cut.
    message: slice(message, 0, MAX_ERROR_TEXT + 1),
    // The frames are at the end, after a message of any length.
    stack: slice(stack, -MAX_ERROR_TEXT),
  };
}
