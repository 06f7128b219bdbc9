import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR('2000::/3');
const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96');
/** Azure's host agent, which serves a machine's secrets from an address in public space. */
const AZURE_WIRE_SERVER = '168.63.129.16';

/** Whether an IP address is on the public internet. Anything that cannot be read is not. */
// Guard (private-addresses): a guest's fetch must not reach the caller's own machine or network.
export function isPublicAddress(address: string): boolean {
  if (isIP(address) === 0 || address.includes('%')) return false;
  // ipaddr.js would read ::1.2.3.4 as ::ffff:1.2.3.4, which the kernel does not. A URL writes it in hexadecimal.
  const parsed = ipaddr.parse(isIP(address) === 6 ? new URL(`http://[${address}]`).hostname.slice(1, -1) : address);
  if (!(parsed instanceof ipaddr.IPv6)) return parsed.range() === 'unicast' && address !== AZURE_WIRE_SERVER;
  // These two reach the IPv4 address in their last four bytes. An IPv6-only network has no other way to one.
  if (parsed.isIPv4MappedAddress() || parsed.match(NAT64))
    return isPublicAddress(parsed.toByteArray().slice(12).join('.'));
  return parsed.match(GLOBAL_UNICAST) && parsed.range() === 'unicast';
}
