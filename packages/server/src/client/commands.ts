import { invalidOptions, MIB } from '@hardwall/protocol';
import type { CellResult, ExecDefaults, ExecRequest, ExecResult } from '@hardwall/sdk';
import {
  bothListeners,
  defined,
  pick,
  remoteWork,
  type CellRequest,
  type Networked,
  type OpenWorkspace,
  type SpawnOptions,
  type StartedCommand,
} from '@hardwall/sdk/remote';
import { CELL_KEYS, EXEC_KEYS, FILE_METHODS, namesOf, type WorkspaceDescription } from '../wire/operations.js';
import type { Channel, RequestOptions } from './channel.js';
import { remotePorts } from './network.js';
import { performOnDaemon, type CallHooks } from './perform.js';

/** The most of a spawned command's input that goes in one message. */
const STDIN_CHUNK_BYTES = MIB;

export function refuseSeccomp({ seccomp }: Pick<ExecDefaults, 'seccomp'>): void {
  if (seccomp !== undefined) throw invalidOptions('a daemon takes no seccomp profile from a client. Leave it out.');
}

/** With `onSpawned`, the command's stdin stays open. */
export function remoteCommand(
  channel: Channel,
  request: Networked<ExecRequest> & SpawnOptions,
  workspace?: string,
  onSpawned?: CallHooks['onSpawned'],
): Promise<ExecResult> {
  refuseSeccomp(request);
  const { onOutput, gateway } = request;
  const work = remoteWork.command(request);
  const command = { request: pick(request, EXEC_KEYS), tools: namesOf(work.table.manifest), live: Boolean(onOutput) };
  const op = onSpawned ? 'spawn' : 'exec';
  return performOnDaemon(
    channel,
    { op, workspace: workspace!, ...command, ...pick(request as SpawnOptions, ['tty', 'service']) },
    work,
    { onOutput, onSpawned, gateway },
  );
}

export function remoteCell(
  channel: Channel,
  code: string,
  request: CellRequest,
  workspace?: string,
): Promise<CellResult> {
  refuseSeccomp(request);
  const work = remoteWork.cell(code, request);
  const cell = { code, options: pick(request, CELL_KEYS), tools: namesOf(work.table.manifest) };
  return performOnDaemon(channel, { op: 'cell', workspace, ...cell }, work, { gateway: request.gateway });
}

async function* remoteArchive(channel: Channel, workspace: string, path: string): AsyncGenerator<Uint8Array> {
  const controller = new AbortController();
  const opened = Promise.withResolvers<number>();
  const onEvent: RequestOptions['onEvent'] = (_event, _values, { id }) => opened.resolve(id);
  const closed = channel
    .request({ op: 'pack', workspace, path }, { signal: controller.signal, onEvent })
    .catch(opened.reject);
  try {
    const next = { op: 'pack-next', request: await opened.promise } as const;
    for (let piece; (piece = await channel.ask(next)) instanceof Uint8Array;) yield piece;
  } finally {
    controller.abort();
    await closed;
  }
}

/** `adopt` gives the workspace for a fork's description. */
export function remoteWorkspace(
  channel: Channel,
  description: WorkspaceDescription,
  defaults: Networked<ExecDefaults>,
  adopt: (fork: WorkspaceDescription) => OpenWorkspace,
): OpenWorkspace {
  const { id, copyBytes } = description;
  // The daemon has the workspace's image, environment and sizes. These other defaults go with each command.
  const withDefaults = (request: ExecRequest): ExecRequest => ({
    ...pick(defaults, ['tools', 'approve', 'unbuffered', 'gateway']),
    ...request,
    onEvent: bothListeners(defaults.onEvent, request.onEvent),
    limits: { ...pick(defaults.limits, ['toolCalls', 'approvalMs']), ...defined(request.limits) },
    compileLimits: { ...pick(defaults.compileLimits, ['timeoutMs', 'cpuMs']), ...defined(request.compileLimits) },
  });
  const files = FILE_METHODS.map((method) => [
    method,
    (...args: unknown[]) => channel.ask({ op: 'file', workspace: id, method }, { data: [args.slice(0, 3)] }),
  ]);

  const start: OpenWorkspace['start'] = async (request) => {
    const spawned = Promise.withResolvers<number>();
    const result = remoteCommand(channel, withDefaults(request), id, spawned.resolve);
    let running = true;
    void result.catch(spawned.reject).then(() => (running = false));
    const stdin = { op: 'stdin', request: await spawned.promise } as const;
    const send = async (bytes?: Uint8Array): Promise<boolean> => running && channel.ask(stdin, { data: [bytes] });
    async function write(bytes?: Uint8Array): Promise<boolean> {
      if (!bytes) return send();
      for (let at = 0; at < bytes.length; at += STDIN_CHUNK_BYTES) {
        if (!(await send(bytes.subarray(at, at + STDIN_CHUNK_BYTES)))) return false;
      }
      return true;
    }
    const steer: StartedCommand['steer'] = async (action) =>
      void (running && (await channel.ask({ op: 'steer', request: stdin.request, action })));
    return { result, write, steer };
  };

  return {
    id,
    copyBytes,
    files: Object.fromEntries(files),
    exec: (request) => remoteCommand(channel, withDefaults(request), id),
    start,
    cell: (code, request) => remoteCell(channel, code, request, id),
    ports: () => remotePorts(channel, id),
    pack: (path) => remoteArchive(channel, id, path),
    snapshot: () => channel.ask({ op: 'snapshot', workspace: id }),
    fork: async () => adopt(await channel.ask({ op: 'fork', workspace: id, ...channel.lifetime })),
    use: (work) => work(),
    close: () => channel.end(id),
  };
}
