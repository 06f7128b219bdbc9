import { WORKSPACE_ROOT } from '@hardwall/protocol/command';
import { z } from 'zod';
import { workspacePath } from '../exec/paths.js';
import { spawnRequest, workspaceRequest } from '../exec/schemas.js';
import { spawnCommand } from '../exec/spawn.js';
import type { OpenWorkspace } from '../executor.js';
import { withGateway } from '../network/public.js';
import { options, parseOptions } from '../options/parse.js';
import { integer } from '../options/schemas.js';
import { copyFolder } from './copy-in.js';
import { copyArchive } from './copy-out.js';
import type { Workspace } from './types.js';

const folderArgument = z.object({ folder: z.string().min(1) });
const portArgument = z.object({ port: integer(1, 65_535) });
const copyOptions = options({ to: z.string(), exclude: z.array(z.string()) });
const copyOutOptions = options({ exclude: copyOptions.shape.exclude });
/** Finding a local workspace by its id gives the same object as opening it did. */
const known = new WeakMap<OpenWorkspace, Workspace>();

/** The public methods of a workspace, local or remote. */
export function publicWorkspace(open: OpenWorkspace): Workspace {
  const { id, files, close } = open;
  const workspace: Workspace = known.get(open) ?? {
    id,
    root: WORKSPACE_ROOT,
    exec: async (request) => open.exec(withGateway(parseOptions(workspaceRequest, request))),
    spawn: async (request) => spawnCommand(withGateway(parseOptions(spawnRequest, request)), open.start),
    ...files,
    copyIn: (folder, how) =>
      open.use(async () => {
        parseOptions(folderArgument, { folder });
        return copyFolder(files, folder, parseOptions(copyOptions, how), open.copyBytes);
      }),
    copyOut: (given, folder, how) =>
      open.use(async () => {
        const path = workspacePath(given, 'path');
        parseOptions(folderArgument, { folder });
        return copyArchive(open.pack(path), path, folder, parseOptions(copyOutOptions, how), open.copyBytes);
      }),
    snapshot: () => open.snapshot(),
    fork: async () => publicWorkspace(await open.fork()),
    async forward(port) {
      parseOptions(portArgument, { port });
      return (await import('../network/forward.js')).forwardPort(open, port);
    },
    close,
    [Symbol.asyncDispose]: close,
  };
  known.set(open, workspace);
  return workspace;
}
