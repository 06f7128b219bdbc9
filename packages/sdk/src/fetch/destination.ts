import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { isPublicAddress } from './address.js';
import { FetchError } from './errors.js';

export type Policy = true | { allow: string[] };
type Resolve = (hostname: string) => Promise<LookupAddress[]>;

const resolveBySystem: Resolve = (hostname) => lookup(hostname, { all: true });

/** Gives a URL's name or address, without the brackets of IPv6. */
export const hostOf = ({ hostname }: URL): string => hostname.replace(/^\[|\]$/g, '');

/** Says why a URL is refused, if its origin is not listed. */
export function originRefusal(origins: string[], { origin }: URL): string | undefined {
  if (origins.includes(origin)) return undefined;
  return `${origin} is not allowed. Allowed origins: ${origins.join(', ') || 'none'}.`;
}

/** Returns the addresses to connect to for `url`. It throws if the policy refuses the origin or any one address.  */
export async function checkedAddresses(policy: Policy, url: URL, resolve = resolveBySystem): Promise<LookupAddress[]> {
  const origins = policy === true ? undefined : policy.allow.map((entry) => new URL(entry).origin);
  // The origin is checked before the DNS lookup, because looking up a name can itself leak data.
  const refusal = origins && originRefusal(origins, url);
  if (refusal) throw new FetchError('FETCH_NOT_ALLOWED', refusal);

  const host = hostOf(url);
  const addresses = isIP(host) ? [{ address: host, family: isIP(host) }] : await resolve(host);
  if (origins || addresses.every(({ address }) => isPublicAddress(address))) return addresses;
  // The message omits the address, because the guest must not learn what an internal name resolves to.
  throw new FetchError(
    'FETCH_NOT_ALLOWED',
    `${url.origin} is a loopback or private address, and only public ones are allowed.`,
  );
}
