// Checks that a command finds nothing of the last one with its `tenant`. In each, one command leaves something behind
// and the next looks for it. The scripts are sent as source text, so they must not refer to anything outside themselves.

import { HOME_DIRECTORY, WRITABLE_MOUNTS } from '@hardwall/protocol/command';
import type { ExecRequest } from '@hardwall/sdk';
import { assertEqual } from '../assertions.js';
import type { Check } from '../check.js';
import { COMMAND_LIMITS, type Harness } from '../harness.js';
import { assemble, type Call } from './assemble.js';
import { ENOENT, ENOSYS } from './errno.js';
import { nodeCommand } from './node-command.js';

const FOLDERS = [HOME_DIRECTORY, ...WRITABLE_MOUNTS];
const IPC_CREAT = 0o1000;
const O_CREAT = 0o100;

function leaveFiles(folders: string[]): void {
  const fs = process.getBuiltinModule('node:fs');
  for (const folder of folders) {
    fs.writeFileSync(Buffer.from(`${folder}/\xff`, 'latin1'), 'left');
    fs.mkdirSync(`${folder}/closed/${'deep/'.repeat(200)}`, { recursive: true });
    fs.chmodSync(`${folder}/closed`, 0);
    fs.utimesSync(folder, 1, 1);
    fs.chmodSync(folder, 0o1777);
  }
}

function describeFolders(folders: string[]): unknown {
  const fs = process.getBuiltinModule('node:fs');
  return folders.map((folder) => {
    const { mode, mtimeMs } = fs.lstatSync(folder);
    return [folder, mode.toString(8), mtimeMs > 1000, ...fs.readdirSync(folder)];
  });
}

/** Starts a process in a session of its own, which holds an abstract socket, and waits until it does. */
function leaveProcess({ command, args }: { command: string; args: string[] }): Promise<void> {
  const { spawn } = process.getBuiltinModule('node:child_process');
  const child = spawn(command, args, { detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
  return new Promise(() => child.stdout.once('data', () => process.exit(0)));
}

function holdSocket(name: string): Promise<void> {
  const { createServer } = process.getBuiltinModule('node:net');
  return new Promise((resolve) => createServer().listen(`\0${name}`, resolve));
}

function countProcessesAndSockets(name: string): unknown {
  const fs = process.getBuiltinModule('node:fs');
  const processes = fs.readdirSync('/proc').filter((entry) => /^\d+$/.test(entry));
  return { processes: processes.length, socket: fs.readFileSync('/proc/net/unix', 'latin1').includes(name) };
}

/** Makes a connection over the container's own loopback, and closes it. One end then stays in TIME_WAIT. */
function leaveConnection(port: number): Promise<void> {
  const { connect, createServer } = process.getBuiltinModule('node:net');
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.end()).listen(port, '127.0.0.1', () => {
      const client = connect(port, '127.0.0.1').resume();
      client.on('close', () => server.close(() => resolve()));
    });
  });
}

function countConnections(): number {
  return process.getBuiltinModule('node:fs').readFileSync('/proc/net/tcp', 'latin1').trim().split('\n').length - 1;
}

/** Makes or opens System V shared memory, a semaphore and a message queue, and a POSIX queue. */
function ipcProgram(architecture: string, create: boolean): ExecRequest {
  const flags = create ? IPC_CREAT | 0o600 : 0;
  const calls: Call[] = [
    ['shmget', 7, 4096, flags],
    ['semget', 7, 1, flags],
    ['msgget', 7, flags],
    ['mq_open', 'left', create ? O_CREAT : 0, 0o600],
  ];
  return { command: './ipc', files: { ipc: { content: assemble(architecture, calls), mode: 0o755 } } };
}

async function outputOf(harness: Harness, request: ExecRequest): Promise<string> {
  const { runnerImage: image } = await harness.facts();
  const result = await harness.sandbox.exec({ image, limits: COMMAND_LIMITS, tenant: 'verify', ...request });
  if (result.status !== 'ok') throw new Error(`the probe failed: ${result.error.message} ${result.stderr}`);
  return result.stdout;
}

/** `look` must print the same after `leave` as it did before. */
async function compare(harness: Harness, leave: ExecRequest, look: ExecRequest): Promise<string> {
  const containerId = async (): Promise<string> => (await harness.engine.newestContainer()).details.Id;
  const before = await outputOf(harness, look);
  const first = await containerId().catch(() => undefined);
  await outputOf(harness, leave);
  assertEqual('what the next command found', await outputOf(harness, look), before);
  const reused = first !== undefined && first === (await containerId().catch(() => undefined));
  return reused ? 'the container was wiped' : 'the container was replaced';
}

export function leftoverChecks(): Check[] {
  const check = (name: string, run: Check['run']): Check => ({ promise: 'wipe', place: 'command', name, run });
  return [
    check("files, and the writable folders' own modes and times", (harness) =>
      compare(harness, nodeCommand(leaveFiles, FOLDERS), nodeCommand(describeFolders, FOLDERS)),
    ),
    check('a process in the background, and its abstract socket', (harness) =>
      compare(
        harness,
        nodeCommand(leaveProcess, nodeCommand(holdSocket, 'left-behind')),
        nodeCommand(countProcessesAndSockets, 'left-behind'),
      ),
    ),
    check('System V objects and POSIX queues', async (harness) => {
      const { architecture } = await harness.facts();
      const look = ipcProgram(architecture, false);
      const how = await compare(harness, ipcProgram(architecture, true), look);
      const errnos = Buffer.from(await outputOf(harness, look));
      assertEqual(
        'objects that could be opened',
        errnos.filter((code) => code !== ENOENT && code !== ENOSYS).length,
        0,
      );
      return how;
    }),
    check('a port in TIME_WAIT', (harness) =>
      compare(harness, nodeCommand(leaveConnection, 8000), nodeCommand(countConnections, undefined)),
    ),
  ];
}
