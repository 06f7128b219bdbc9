import type { HardwallError } from '@hardwall/protocol';

/** When and why a context, a set of handles or a workspace ended, by the function that closes it. For the daemon. */
export const endings = new WeakMap<() => Promise<void>, Promise<HardwallError>>();
