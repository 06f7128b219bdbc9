// PID 1 of a command container: it starts commands and moves files for the caller.

import { mkdirSync } from 'node:fs';
import { type CommandRequest, HOME_DIRECTORY, SCRATCH_ROOT, WORKSPACE_ROOT } from '@hardwall/protocol/command';
import { listen, send, type Send } from './channel.js';
import { codeOf, Root } from './files/root.js';
import { FileService } from './files/service.js';
import { Supervisor } from './processes/supervisor.js';
import { raiseShield } from './shield.js';

/** The caller counts from 1. */
const REHEARSAL = 0;

/** The rehearsal's end is the sign that all is ready; the caller hears nothing else of it. */
const report: Send = (event, payload) => {
  if (event.type === 'ready' || event.id !== REHEARSAL) send(event, payload);
  else if (event.type === 'exit') send({ type: 'ready' });
};

const shield = raiseShield();
mkdirSync(HOME_DIRECTORY, { recursive: true });
const workspace = new Root(WORKSPACE_ROOT);
const files = new FileService(report, { workspace, scratch: new Root(SCRATCH_ROOT) });
const supervisor = new Supervisor(report, shield, workspace);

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
    case 'answer':
      return supervisor.answer(request.id, request.call, payload);
    default:
      return files.serve(request, payload);
  }
}

listen((request, payload) => {
  try {
    dispatch(request, payload);
  } catch (error) {
    send({ type: 'failed', id: request.id, code: codeOf(error) ?? 'EINVAL' });
  }
});

// Each path runs once while the container waits in its pool, so that the first command finds the code compiled.
// The loader is the one program that every container has; with no arguments it prints a line and exits.
files.serve({ type: 'write', id: REHEARSAL, path: 'rehearsal', more: false, area: 'scratch' }, Buffer.from('.'));
files.serve({ type: 'remove', id: REHEARSAL, path: 'rehearsal', recursive: false, area: 'scratch' }, Buffer.alloc(0));
supervisor.spawn(
  REHEARSAL,
  { command: process.execPath, args: [], env: {}, cwd: '' },
  { cpuMs: Infinity, tools: true },
);
supervisor.endInput(REHEARSAL);
