import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR('2000::/3');
const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96');
/** Azure's host agent has an address in the public range, but it serves the virtual machine's secrets. */
const AZURE_WIRE_SERVER = '168.63.129.16';

/** Tells whether an IP address is on the public internet. An address that cannot be parsed counts as private. */
// Guard (private-addresses): a guest's fetch must not reach the caller's own machine or network.
export function isPublicAddress(address: string): boolean {
  if (isIP(address) === 0 || address.includes('%')) return false;
  // URL rewrites ::1.2.3.4 in hexadecimal. ipaddr.js would read it as ::ffff:1.2.3.4, which the kernel does not.
  const parsed = ipaddr.parse(isIP(address) === 6 ? new URL(`http://[${address}]`).hostname.slice(1, -1) : address);
  if (!(parsed instanceof ipaddr.IPv6)) return parsed.range() === 'unicast' && address !== AZURE_WIRE_SERVER;
  // Both forms reach the IPv4 address in their last four bytes. IPv6-only networks need them, so check that address.
  if (parsed.isIPv4MappedAddress() || parsed.match(NAT64))
    return isPublicAddress(parsed.toByteArray().slice(12).join('.'));
  return parsed.match(GLOBAL_UNICAST) && parsed.range() === 'unicast';
}
