import type { ExecDefaults, ExecRequest, Workspace, WorkspaceOptions } from '@hardwall/sdk';
import { copyFolder, copyOptions, execSchemas, invalidOptions, parseOptions, withDefaults } from '@hardwall/sdk/remote';
import type { z } from 'zod';
import { WORKSPACE_KEYS, type Op } from '../wire/operations.js';
import type { Channel } from './channel.js';
import { commandProgram, refuseSeccomp, spawn } from './commands.js';
import { pick, runProgram } from './program.js';

interface Description {
  id: string;
  root: string;
  /** The most that `copyIn` may send. */
  copyBytes: number;
}

function remoteWorkspace(channel: Channel, { id, root, copyBytes }: Description, defaults: ExecDefaults): Workspace {
  // The daemon has the workspace's image, environment and sizes. These are what this process must know too.
  const own = {
    ...pick(defaults, ['tools', 'approve']),
    limits: pick(defaults.limits ?? {}, ['toolCalls', 'approvalMs']),
    compileLimits: pick(defaults.compileLimits ?? {}, ['timeoutMs', 'cpuMs']),
  };
  const requestOf = (schema: z.ZodType, given: ExecRequest): ExecRequest =>
    withDefaults(own, parseOptions(schema, given));
  const file =
    <T>(method: Op<'file'>['method']) =>
    (...args: unknown[]): Promise<T> =>
      channel.ask({ op: 'file', workspace: id, method }, { data: [args.slice(0, 3)] });

  const close = (): Promise<void> => channel.end(id);
  const workspace: Workspace = {
    id,
    root,
    exec: async (given) => runProgram(channel, commandProgram(requestOf(execSchemas.workspaceRequest, given), id)),
    spawn: async (given) => spawn(channel, requestOf(execSchemas.spawnRequest, given), id),
    readFile: file('readFile'),
    writeFile: file('writeFile'),
    list: file('list'),
    stat: file('stat'),
    mkdir: file('mkdir'),
    symlink: file('symlink'),
    remove: file('remove'),
    async copyIn(folder, how) {
      if (typeof folder !== 'string' || folder === '') throw invalidOptions("folder: expected a folder's path.");
      return copyFolder(workspace, folder, parseOptions(copyOptions, how), copyBytes);
    },
    close,
    [Symbol.asyncDispose]: close,
  };
  return workspace;
}

export async function openWorkspace(
  channel: Channel,
  defaults: ExecDefaults,
  given?: WorkspaceOptions & { id?: string },
): Promise<Workspace> {
  const { id, ...options } = parseOptions(execSchemas.workspaceOptions, given);
  if (id !== undefined) {
    if (Object.keys(options).length > 0)
      throw invalidOptions('id finds an open workspace, so it takes no other option.');
    return remoteWorkspace(channel, await channel.ask({ op: 'find', workspace: id }), defaults);
  }
  refuseSeccomp(options);
  const { signal } = options;
  const merged = withDefaults(defaults, options);
  const description = await channel
    .ask<Description>({ op: 'workspace', options: pick(merged, WORKSPACE_KEYS) }, { signal })
    .catch((error: unknown) => {
      throw signal?.aborted ? signal.reason : error;
    });
  return remoteWorkspace(channel, description, merged);
}
