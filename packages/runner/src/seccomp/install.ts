import { syscallsOf } from '@hardwall/protocol/syscalls';
import { getSystemErrorName } from 'node:util';
import type * as Koffi from 'koffi';
import { compileProfile, INSTRUCTION_BYTES, type Profile } from './compile.js';

const PR_SET_NO_NEW_PRIVS = 38;
const SET_MODE_FILTER = 1;
// Guard (all-threads): a thread that was left out would be a way round the filter.
const ALL_THREADS = 1;
/** Without this, kernels before 5.16 turn on slow defences against speculation for a process that has a filter. */
const KEEP_SPECULATION = 4;
const EINVAL = 22;

/** Puts every thread of this process under a profile for good, with all that they start. Throws if it cannot. */
export function installProfile(koffi: typeof Koffi, profile: Profile): void {
  const filter = compileProfile(profile, process.arch);
  const libc = koffi.load(null);
  const program = koffi.pointer(koffi.struct({ length: 'unsigned short', filter: 'void *' }));
  const syscall = libc.func('syscall', 'long', ['long', 'long', 'long', program]);
  const number = syscallsOf(process.arch).get('seccomp');
  const install = (flags: number): number =>
    syscall(number, SET_MODE_FILTER, flags, { length: filter.length / INSTRUCTION_BYTES, filter });

  // A container refuses this call, but has the flag already. Without the flag, the next call fails and says so.
  libc.func('int prctl(int option, long a, long b, long c, long d)')(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  let result = install(ALL_THREADS | KEEP_SPECULATION);
  // gVisor knows only the first flag.
  if (result < 0 && koffi.errno() === EINVAL) result = install(ALL_THREADS);
  if (result < 0) throw new Error(`the kernel refused a seccomp filter with ${getSystemErrorName(-koffi.errno())}`);
  if (result > 0) throw new Error(`thread ${result} has a seccomp filter of its own`);
}
