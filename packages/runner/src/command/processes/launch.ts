import { accessSync, closeSync, constants, readSync, statSync, writeSync } from 'node:fs';
import { constants as os } from 'node:os';
import { getSystemErrorName } from 'node:util';
import { type Launch, RUNNER_MOUNT } from '@hardwall/protocol/command';
import { libc, OPAQUE_BYTES } from '../libc.js';
import { withMark } from './ownership.js';
import { reap } from './reaping.js';
import { withSparePid } from './spare-pid.js';
import { Terminal } from './terminal.js';

const O_CLOEXEC = 0o2000000;
const SETSIGDEF = 0x04;
const SETSIGMASK = 0x08;
/** packages/runner/launcher/README.md says why it exists, and what it writes and waits for. */
const LAUNCHER = `${RUNNER_MOUNT}/runner/launcher`;

const attributes = Buffer.alloc(OPAQUE_BYTES);
libc.attributesInit(attributes);
libc.attributesFlags(attributes, SETSIGDEF | SETSIGMASK);
libc.attributesDefaultSignals(attributes, Buffer.alloc(OPAQUE_BYTES, 0xff));
libc.attributesMask(attributes, Buffer.alloc(OPAQUE_BYTES));

export interface Launched {
  pid: number;
  stdio: Terminal | Record<'stdin' | 'stdout' | 'stderr', number>;
  channel: number | undefined;
  /** The CPU time that it took to start. */
  launcherCpuMs: number;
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

/** Reads the launcher's next report, which is a pid or a negated error number. Returns 0 if the pipe has closed. */
function readReport(fd: number): number {
  const report = new Int32Array(1);
  readSync(fd, report);
  return report[0]!;
}

/**
 * Starts a program in the current folder, in a new session. Node's own spawn is avoided because it would copy the
 * runner's page tables, reap children before the supervisor could, and use sockets for stdio, with which `>
 * /dev/stderr` fails.
 */
export function launch(id: number, { command, args, env, tty }: Launch, withChannel = false): Launched {
  const opened = new Set<number>();
  const pipe = (): [read: number, write: number] => {
    const ends = new Int32Array(2);
    if (libc.pipe2(ends, O_CLOEXEC) !== 0) throw systemError(libc.errno());
    for (const fd of ends) opened.add(fd);
    return [ends[0]!, ends[1]!];
  };
  const actions = Buffer.alloc(OPAQUE_BYTES);
  libc.actionsInit(actions);
  let terminal: Terminal | undefined;
  try {
    const file = locate(command, env.PATH);
    if (file === undefined) throw systemError(os.errno.ENOENT);
    terminal = tty && new Terminal(tty);
    // The launcher's byte must not be echoed, and the echo must be back on before the program starts.
    terminal?.preload('\n');
    const input = (): [number, number] => (terminal ? [terminal.slave, terminal.master] : pipe());
    const output = (): [number, number] => (terminal ? [terminal.master, terminal.slave] : pipe());
    const [stdin, stdout, stderr, reports] = [input(), output(), output(), pipe()];
    const channel = withChannel ? pipe() : undefined;
    [stdin[0], stdout[1], stderr[1], reports[1], ...(channel?.slice(1) ?? [])].forEach((fd, target) =>
      libc.actionsDup2(actions, fd, target),
    );
    const argv = [LAUNCHER, file, command, ...args, null];
    const variables = [...Object.entries(env).map(([name, value]) => `${name}=${value}`), null];

    const launcher = withSparePid(() => {
      const pid = new Int32Array(1);
      const failure: number = withMark(id, () => libc.spawn(pid, LAUNCHER, actions, attributes, argv, variables));
      if (failure !== 0) throw systemError(failure);
      return reap(pid[0]!, { block: true })!;
    });
    opened.delete(reports[1]);
    closeSync(reports[1]);
    const pid = readReport(reports[0]);
    // With no report at all, another command has killed it.
    if (pid <= 1) throw systemError(pid < 0 ? -pid : os.errno.EINTR);
    if (!terminal) writeSync(stdin[1], '\n');
    const failure = readReport(reports[0]);
    if (failure < 0) {
      reap(pid, { block: true });
      throw systemError(-failure);
    }
    for (const fd of [stdin[1], stdout[0], stderr[0], channel?.[0]]) opened.delete(fd!);
    return {
      pid,
      stdio: terminal ?? { stdin: stdin[1], stdout: stdout[0], stderr: stderr[0] },
      channel: channel?.[0],
      launcherCpuMs: launcher.cpuMs,
    };
  } catch (error) {
    terminal?.close();
    throw error;
  } finally {
    libc.actionsDestroy(actions);
    for (const fd of opened) closeSync(fd);
  }
}
