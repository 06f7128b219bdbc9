// Judges the text of /proc/PID/status and /proc/PID/limits, whichever side of the wall read it.

import { same } from '../check.js';
import type { Walled } from './programs.js';

function field(status: string, name: string): string[] | undefined {
  return new RegExp(`^${name}:(.*)$`, 'm').exec(status)?.[1]!.match(/\S+/g) ?? undefined;
}

export function judgeIdentity(status: string): void {
  const [uid, gid] = ['Uid', 'Gid'].map((name) => field(status, name)?.[0]);
  same('the uid and gid are ordinary', Number(uid) >= 1000 && Number(gid) >= 1000, true);
  same('the uids', field(status, 'Uid'), [uid, uid, uid, uid]);
  same('the gids', field(status, 'Gid'), [gid, gid, gid, gid]);
  same('other groups', field(status, 'Groups')?.filter((group) => group !== gid) ?? [], []);
  for (const set of ['Inh', 'Prm', 'Eff', 'Bnd']) same(`Cap${set}`, field(status, `Cap${set}`), ['0'.repeat(16)]);
}

export function judgeConfinement(status: string): void {
  same('the seccomp mode', field(status, 'Seccomp'), ['2']);
  same('NoNewPrivs', field(status, 'NoNewPrivs'), ['1']);
}

export function judgeRlimits(limits: string, place: Walled): void {
  const limit = (name: string): string[] | undefined =>
    new RegExp(`^Max ${name} +(\\S+) +(\\S+)`, 'm').exec(limits)?.slice(1);
  const files = place === 'command' ? '4096' : '64';
  same('the limit on open files', limit('open files'), [files, files]);
  same('the limit on core dumps', limit('core file size'), ['0', '0']);
}
