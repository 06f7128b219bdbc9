// A Pod cannot ask for a seccomp profile that its node lacks, or for a limit on processes. So its first process applies
// both to itself, and then becomes the same runner that Docker would have started under them.

import { writeFileSync, writeSync } from 'node:fs';
import { constants } from 'node:os';
import { VERSION } from '@hardwall/protocol/version';
import { type Confinement, type Greeting, UNCONFINED } from '@hardwall/protocol/pod';
import { otherWritableMounts } from '../command/wipe/mounts.js';
import { loadKoffi } from '../ffi.js';
import { installProfile } from '../seccomp/install.js';
import { POD_PROFILES } from './profiles.js';
import { borrowStreams, call } from './streams.js';

const [AF_INET, SOCK_STREAM] = [2, 1];
const RESOURCES = { fileBytes: 1, stackBytes: 3, coreBytes: 4, processes: 6, openFiles: 7 };
/** The kubelet and the runtime add these, so they are not the image's. */
const ADDED_VARIABLE = /^(KUBERNETES_\w+|HOSTNAME|HOME)$/;

function setLimit(name: keyof typeof RESOURCES, values: [soft: number, hard: number]): void {
  const present = new BigUint64Array(2);
  call('int getrlimit(int, void *)', RESOURCES[name], present);
  const lowered = values.map(BigInt).map((value) => (value < present[1]! ? value : present[1]!));
  call('int setrlimit(int, void *)', RESOURCES[name], BigUint64Array.from(lowered));
}

/** A runtime with a kernel of its own may accept the limit on processes and ignore it. */
function proveProcessLimit(hard: number): void {
  const koffi = loadKoffi();
  const [fork, exit] = ['int fork()', 'void _exit(int)'].map((prototype) => koffi.load(null).func(prototype));
  setLimit('processes', [1, hard]);
  const pid: number = fork!();
  if (pid === 0) exit!(0);
  if (pid > 0 || koffi.errno() !== constants.errno.EAGAIN) throw new Error('the runtime does not enforce RLIMIT_NPROC');
}

function apply({ kind, limits }: Confinement): void {
  const [mount] = kind === 'commands' ? otherWritableMounts() : [];
  if (mount) throw new Error(`${mount} is writable and has no limit on its size. The image may declare it as a VOLUME`);
  proveProcessLimit(limits.processes![1]);
  setLimit('coreBytes', [0, 0]);
  for (const [name, values] of Object.entries(limits)) setLimit(name as keyof typeof limits, values);
  installProfile(loadKoffi(), POD_PROFILES[kind]);
  // A run's filter would kill for this call.
  if (kind === 'commands' && loadKoffi().load(null).func('int socket(int, int, int)')(AF_INET, SOCK_STREAM, 0) >= 0)
    throw new Error('the runtime accepted a seccomp filter and does not apply it');
}

export function confine(confinement: Confinement): void {
  if (!borrowStreams(confinement)) return void writeSync(2, 'The owner of this Pod never connected.\n');
  try {
    apply(confinement);
  } catch (error) {
    writeSync(2, `${UNCONFINED}${(error as Error).message}\n`);
    process.exit(1);
  }
  const variables = Object.entries(process.env).filter(([name, value]) => value && !ADDED_VARIABLE.test(name));
  const greeting = { version: VERSION, env: Object.fromEntries(variables) } as Greeting;
  writeFileSync(1, `${JSON.stringify(greeting)}\n`);
  const { command } = confinement;
  call('int execve(const char *, const char **, const char **)', command[0], [...command, null], [null]);
}
