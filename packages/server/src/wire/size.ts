import { HardwallError } from '@hardwall/protocol';

/** The JSON of an item has at most this many members, so text with more is refused before it is parsed. */
export const MEMBERS_PER_ITEM = 10;
export const MAX_GLOBALS = 10_000;

export function requestTooLarge(maxBytes: number): HardwallError {
  const message = `the request is over the daemon's limit of ${maxBytes} bytes (policy.requestBytes). Send less at once.`;
  return new HardwallError('REQUEST_TOO_LARGE', message);
}

export function tooManyGlobals(): HardwallError {
  return new HardwallError('REQUEST_TOO_LARGE', `a request may have ${MAX_GLOBALS} globals. Pass data as input.`);
}

export function tooManyItems(maxItems: number): HardwallError {
  const message = `the request has over ${maxItems} files, modules and other items (policy.requestItems). Send fewer at once.`;
  return new HardwallError('REQUEST_TOO_LARGE', message);
}

/** A request's options are validated in one step, whose time grows with their number. */
export function requireFewItems(options: object, maxItems: number): void {
  const pending = [options];
  for (let items = 0, next; (next = pending.pop());) {
    const members: unknown[] = Array.isArray(next) ? next : Object.values(next);
    if ((items += members.length) > maxItems) throw tooManyItems(maxItems);
    for (const member of members)
      if (typeof member === 'object' && member !== null && !ArrayBuffer.isView(member)) pending.push(member);
  }
}
