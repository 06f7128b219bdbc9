import { accessSync, closeSync, constants, statSync } from 'node:fs';
import { constants as os } from 'node:os';
import { getSystemErrorName } from 'node:util';
import type { Launch } from '@hardwall/protocol/command';
import { libc } from '../libc.js';
import { withMark } from './ownership.js';

const O_CLOEXEC = 0o2000000;
const SETSIGDEF = 0x04;
const SETSIGMASK = 0x08;
const SETSID = 0x80;
/** This is larger than any libc's posix_spawnattr_t, posix_spawn_file_actions_t or sigset_t. */
const OPAQUE_BYTES = 512;

const attributes = Buffer.alloc(OPAQUE_BYTES);
libc.attributesInit(attributes);
libc.attributesFlags(attributes, SETSIGDEF | SETSIGMASK | SETSID);
libc.attributesDefaultSignals(attributes, Buffer.alloc(OPAQUE_BYTES, 0xff));
libc.attributesMask(attributes, Buffer.alloc(OPAQUE_BYTES));

export interface Launched {
  pid: number;
  stdin: number;
  stdout: number;
  stderr: number;
}

function systemError(errno: number): Error {
  const code = getSystemErrorName(-errno);
  return Object.assign(new Error(code), { code });
}

/** Searches the command's own PATH for the executable. execvp would search the runner's PATH instead. */
function locate(command: string, path = ''): string | undefined {
  if (command.includes('/')) return command;
  for (const folder of path.split(':')) {
    const candidate = `${folder || '.'}/${command}`;
    try {
      if (!statSync(candidate, { throwIfNoEntry: false })?.isFile()) continue;
      accessSync(candidate, constants.X_OK);
      return candidate;
    } catch {
      // The folder or the file is not accessible, but a later folder may still have the command.
    }
  }
  return undefined;
}

/**
 * Starts a program in the current folder, in a new session. Node's own spawn is avoided because it would copy the
 * runner's page tables, reap children before the supervisor could, and use sockets for stdio, with which `>
 * /dev/stderr` fails.
 */
export function launch(id: number, { command, args, env }: Launch): Launched {
  const opened: number[] = [];
  const pipe = (): [read: number, write: number] => {
    const ends = new Int32Array(2);
    if (libc.pipe2(ends, O_CLOEXEC) !== 0) throw systemError(libc.errno());
    opened.push(...ends);
    return [ends[0]!, ends[1]!];
  };
  const actions = Buffer.alloc(OPAQUE_BYTES);
  libc.actionsInit(actions);
  let kept: number[] = [];
  try {
    const file = locate(command, env.PATH);
    if (file === undefined) throw systemError(os.errno.ENOENT);
    const [stdin, stdout, stderr] = [pipe(), pipe(), pipe()];
    [stdin[0], stdout[1], stderr[1]].forEach((fd, target) => libc.actionsDup2(actions, fd, target));
    const pid = new Int32Array(1);
    const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
    const failure: number = withMark(id, () =>
      libc.spawn(pid, file, actions, attributes, [command, ...args, null], [...variables, null]),
    );
    if (failure !== 0) throw systemError(failure);
    kept = [stdin[1], stdout[0], stderr[0]];
    return { pid: pid[0]!, stdin: stdin[1], stdout: stdout[0], stderr: stderr[0] };
  } finally {
    libc.actionsDestroy(actions);
    for (const fd of opened) if (!kept.includes(fd)) closeSync(fd);
  }
}
