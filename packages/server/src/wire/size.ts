import { HardwallError } from '@hardwall/protocol';

/** A request's options are validated in one step, so their members are limited. This leaves room for 100,000 files. */
export const MAX_MEMBERS = 500_000;
export const MAX_GLOBALS = 10_000;

export function requestTooLarge(maxBytes: number): HardwallError {
  const message = `the request is over the daemon's limit of ${maxBytes} bytes (policy.requestBytes). Send less at once.`;
  return new HardwallError('REQUEST_TOO_LARGE', message);
}

export function tooManyMembers(): HardwallError {
  const message = `a request may have ${MAX_GLOBALS} globals, and ${MAX_MEMBERS} items in its other options. Pass data as input.`;
  return new HardwallError('REQUEST_TOO_LARGE', message);
}
