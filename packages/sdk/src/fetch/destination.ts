import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { isPublicAddress } from './address.js';
import { FetchError } from './errors.js';

export type Policy = true | { allow: string[] };
type Resolve = (hostname: string) => Promise<LookupAddress[]>;

const resolveBySystem: Resolve = (hostname) => lookup(hostname, { all: true });

/** The addresses that a request for `url` may connect to. It throws if the policy refuses the origin or any address. */
export async function checkedAddresses(policy: Policy, url: URL, resolve = resolveBySystem): Promise<LookupAddress[]> {
  const origins = policy === true ? undefined : policy.allow.map((entry) => new URL(entry).origin);
  // Before the look-up, since a name can itself carry data out.
  if (origins && !origins.includes(url.origin)) {
    throw new FetchError(
      'FETCH_NOT_ALLOWED',
      `${url.origin} is not allowed. Allowed origins: ${origins.join(', ') || 'none'}.`,
    );
  }

  const host = url.hostname.replace(/^\[|\]$/g, '');
  const addresses = isIP(host) ? [{ address: host, family: isIP(host) }] : await resolve(host);
  if (origins || addresses.every(({ address }) => isPublicAddress(address))) return addresses;
  // The address is left out: what an internal name resolves to is not the guest's to learn.
  throw new FetchError(
    'FETCH_NOT_ALLOWED',
    `${url.origin} is a loopback or private address, and only public ones are allowed.`,
  );
}
