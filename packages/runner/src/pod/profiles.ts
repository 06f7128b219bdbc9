import type { Confinement } from '@hardwall/protocol/pod';
import ISOLATE from '../../../../seccomp/isolate-v1.json' with { type: 'json' };
import PROGRAM from '../../../../seccomp/program-v1.json' with { type: 'json' };
import type { Profile, Rule } from '../seccomp/compile.js';

const [AF_UNIX, EAFNOSUPPORT] = [1, 97];

/** A Pod has a network interface, and a NetworkPolicy may not be enforced. The first rule that matches decides. */
const UNIX_SOCKETS_ONLY: Rule = {
  names: ['socket'],
  action: 'SCMP_ACT_ERRNO',
  errnoRet: EAFNOSUPPORT,
  args: [{ index: 0, op: 'SCMP_CMP_NE', value: AF_UNIX }],
};

export const POD_PROFILES: Record<Confinement['kind'], Profile> = {
  runs: ISOLATE,
  commands: { ...PROGRAM, syscalls: [UNIX_SOCKETS_ONLY, ...PROGRAM.syscalls] },
};
