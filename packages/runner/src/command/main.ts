// The command runner, which is PID 1 of a command container. It starts commands and transfers files for the host.

import { mkdirSync } from 'node:fs';
import { constants } from 'node:os';
import { type CommandRequest, HOME_DIRECTORY, SCRATCH_ROOT, WORKSPACE_ROOT } from '@hardwall/protocol/command';
import { listen, send, type Send } from './channel.js';
import { codeOf, RootDirectory } from './files/root.js';
import { FileService } from './files/service.js';
import { measureLoad } from './load.js';
import { Ports } from './ports.js';
import { Supervisor } from './processes/supervisor.js';
import { protectRunner } from './self-protection.js';
import { prepareWipe } from './wipe/wiper.js';

/** The id of the warm-up requests below. The host's own ids start at 1. */
const WARM_UP_ID = 0;

/** This is set after the warm-up, so that it brings back the state in which the first command finds the container. */
let wipe: () => Promise<void>;

/** Sends events to the host, except those of the warm-up. The exit of the warm-up command is reported as `ready`. */
const report: Send = (event, payload) => {
  if (event.type === 'ready' || event.id !== WARM_UP_ID) send(event, payload);
  else if (event.type === 'exit') {
    wipe = prepareWipe();
    send({ type: 'ready' });
  }
};

const protection = protectRunner();
mkdirSync(HOME_DIRECTORY, { recursive: true });
const workspace = new RootDirectory(WORKSPACE_ROOT);
const files = new FileService(report, { workspace, scratch: new RootDirectory(SCRATCH_ROOT) });
const supervisor = new Supervisor(report, protection, workspace);
const tunnels = new Map<number, Ports>();

const fail = (id: number, error: unknown): void => send({ type: 'failed', id, code: codeOf(error) ?? 'EINVAL' });

function dispatch(request: CommandRequest, payload: Buffer): void {
  switch (request.type) {
    case 'spawn':
      return supervisor.spawn(request.id, JSON.parse(payload.toString()), request);
    case 'stdin':
      return supervisor.write(request.id, payload);
    case 'stdin-end':
      return supervisor.endInput(request.id);
    case 'kill':
      return supervisor.kill(request.id);
    case 'signal':
      return supervisor.kill(request.id, constants.signals[request.signal as NodeJS.Signals]);
    case 'resize':
      return supervisor.resize(request.id, request);
    case 'budget':
      return supervisor.setBudget(request.id, request.budget, request.cpuMs);
    case 'answer':
      return supervisor.answer(request.id, request.call, payload);
    case 'wipe':
      return void wipe().then(
        () => send({ type: 'done', id: request.id }),
        (error: unknown) => fail(request.id, error),
      );
    case 'load':
      return send({ type: 'done', id: request.id }, Buffer.from(JSON.stringify(measureLoad())));
    case 'tunnel':
      return void tunnels.set(request.id, new Ports(request.id));
    case 'listen':
      return tunnels.get(request.id)!.listen();
    case 'stream':
      return tunnels.get(request.id)!.receive(request.message, payload);
    case 'tunnel-end':
      tunnels.get(request.id)!.close();
      tunnels.delete(request.id);
      return send({ type: 'done', id: request.id });
    default:
      if (request.type === 'write' || request.type === 'remove') supervisor.shareMemory();
      if (request.type === 'chunk') supervisor.shareMemory();
      return files.serve(request, payload);
  }
}

listen((request, payload) => {
  try {
    dispatch(request, payload);
  } catch (error) {
    fail(request.id, error);
  }
});

// Warm up: each code path runs once while the container waits in its pool, so that it is already compiled for the first
// command. `process.execPath` is the dynamic loader here, the one program that every container has. With no arguments
// it prints a line and exits.
files.serve({ type: 'write', id: WARM_UP_ID, path: 'warm-up', more: false, area: 'scratch' }, Buffer.from('.'));
files.serve({ type: 'remove', id: WARM_UP_ID, path: 'warm-up', recursive: false, area: 'scratch' }, Buffer.alloc(0));
supervisor.spawn(
  WARM_UP_ID,
  { command: process.execPath, args: [], env: {}, cwd: '' },
  { cpuMs: Infinity, tools: true },
);
supervisor.endInput(WARM_UP_ID);
