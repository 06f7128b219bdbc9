import { expect, test, vi } from 'vitest';
import { isPublicAddress } from '../../src/fetch/address.js';
import { checkedAddresses } from '../../src/fetch/destination.js';

// Nothing in this file opens a socket or asks a resolver.

const words = (text) => text.trim().split(/\s+/);

test.for(
  words(`
    0.0.0.0 0.1.2.3 10.0.0.0 10.255.255.255 100.64.0.0 100.100.100.200 100.127.255.255 127.0.0.1 127.255.0.9
    168.63.129.16 169.254.169.254 172.16.0.0 172.31.255.255 192.0.0.192 192.0.2.1 192.88.99.1 192.168.0.1 198.18.0.1
    198.19.255.255 198.51.100.1 203.0.113.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 fe80::1 fe80::1%eth0 fec0::1 fc00::1 fd00:ec2::254 ff02::1 100::1 2001:db8::1 3fff::1 5f00::1
    ::ffff:127.0.0.1 ::ffff:7f00:1 ::ffff:a9fe:a9fe ::ffff:168.63.129.16 ::127.0.0.1 ::8.8.8.8 ::808:808 ::ffff:0:7f00:1
    64:ff9b::7f00:1 64:ff9b::10.0.0.1 64:ff9b:1::808:808 2002:7f00:1:: 2002:808:808:: 2001::1
    localhost 127.1 0x7f.0.0.1 2130706433 010.0.0.1 [::1]`),
)('%s is not public', (address) => {
  expect(isPublicAddress(address)).toBe(false);
});

test.for(
  words(`
    1.1.1.1 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 128.0.0.0 169.253.255.255 172.15.255.255
    172.32.0.0 192.167.255.255 192.169.0.0 223.255.255.255 2606:4700::1111 2001:4860::8888 ::ffff:8.8.8.8 64:ff9b::808:808`),
)('%s is public', (address) => {
  expect(isPublicAddress(address)).toBe(true);
});

const resolvesTo = (...addresses) => vi.fn(async () => addresses.map((address) => ({ address, family: 4 })));

test('a name is refused if any of its addresses is private, and the address is not told', async () => {
  const url = new URL('https://a.test/');
  expect(await checkedAddresses(true, url, resolvesTo('1.1.1.1'))).toEqual([{ address: '1.1.1.1', family: 4 }]);
  const error = await checkedAddresses(true, url, resolvesTo('1.1.1.1', '10.0.0.7')).catch((thrown) => thrown);
  expect(error.code).toBe('FETCH_NOT_ALLOWED');
  expect(error.message).not.toContain('10.0.0.7');
});

test.for(['2130706433', '0x7f.1', '[::ffff:127.0.0.1]', '0', '①②⑦.0.0.1'])(
  'the host %s is read as an address',
  async (host) => {
    const resolve = resolvesTo('1.1.1.1');
    await expect(checkedAddresses(true, new URL(`http://${host}/`), resolve)).rejects.toThrow(/loopback or private/);
    expect(resolve).not.toHaveBeenCalled();
  },
);

test('a listed origin may be private, however it was typed', async () => {
  const addresses = await checkedAddresses(
    { allow: ['HTTPS://A.test:443/'] },
    new URL('https://a.test/x'),
    resolvesTo('10.0.0.7'),
  );
  expect(addresses).toEqual([{ address: '10.0.0.7', family: 4 }]);
});

test.for(['http://a.test', 'https://a.test:444', 'https://b.a.test', 'https://a.test.b.test'])(
  '%s is another origin, and is not even looked up',
  async (origin) => {
    const resolve = resolvesTo('1.1.1.1');
    await expect(checkedAddresses({ allow: ['https://a.test'] }, new URL(origin), resolve)).rejects.toThrow(
      `${origin} is not allowed. Allowed origins: https://a.test.`,
    );
    expect(resolve).not.toHaveBeenCalled();
  },
);
