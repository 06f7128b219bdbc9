// Assertions on the text of a process's files in /proc, whether it was read inside or outside the container.

import { assertEqual } from '../assertions.js';
import type { ContainerPlace } from './programs.js';

function field(status: string, name: string): string[] | undefined {
  return new RegExp(`^${name}:(.*)$`, 'm').exec(status)?.[1]!.match(/\S+/g) ?? undefined;
}

export function assertUnprivileged(status: string): void {
  const [uid, gid] = ['Uid', 'Gid'].map((name) => field(status, name)?.[0]);
  assertEqual('the uid and gid are ordinary', Number(uid) >= 1000 && Number(gid) >= 1000, true);
  assertEqual('the uids', field(status, 'Uid'), [uid, uid, uid, uid]);
  assertEqual('the gids', field(status, 'Gid'), [gid, gid, gid, gid]);
  assertEqual('other groups', field(status, 'Groups')?.filter((group) => group !== gid) ?? [], []);
  for (const set of ['Inh', 'Prm', 'Eff', 'Bnd'])
    assertEqual(`Cap${set}`, field(status, `Cap${set}`), ['0'.repeat(16)]);
}

export function assertConfined(status: string): void {
  assertEqual('the seccomp mode', field(status, 'Seccomp'), ['2']);
  assertEqual('NoNewPrivs', field(status, 'NoNewPrivs'), ['1']);
}

export function assertRlimits(limits: string, place: ContainerPlace): void {
  const limit = (name: string): string[] | undefined =>
    new RegExp(`^Max ${name} +(\\S+) +(\\S+)`, 'm').exec(limits)?.slice(1);
  const files = place === 'command' ? '4096' : '64';
  assertEqual('the limit on open files', limit('open files'), [files, files]);
  assertEqual('the limit on core dumps', limit('core file size'), ['0', '0']);
}

/**
 * A kernel that has a tunnel driver, as Docker Desktop's does, puts that driver's device in every network namespace. It is
 * down, has no address, and could send only through another interface.
 */
const IDLE_TUNNELS = /^(tunl|gre|gretap|erspan|ip_vti|ip6_vti|sit|ip6tnl|ip6gre)0$/;

export function assertOnlyLoopback(interfaces: string[]): void {
  assertEqual(
    'interfaces',
    interfaces.filter((name) => !IDLE_TUNNELS.test(name)),
    ['lo'],
  );
}
