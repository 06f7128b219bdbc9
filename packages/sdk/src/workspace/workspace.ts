import { HardwallError, MIB } from '@hardwall/protocol';
import { MAX_OUTPUT_FILES, MAX_PATH_BYTES, WORKSPACE_ROOT } from '@hardwall/protocol/command';
import { fileInfo } from '@hardwall/protocol/command-events';
import { z } from 'zod';
import type { Core } from '../core.js';
import { type Attachment, Command, type StartedCommand } from '../exec/command.js';
import { fetchFiles, queryFiles, requestFile, writeFiles } from '../exec/file-requests.js';
import { bytesOf, type Job, makeJob, resolveLimits, withDefaults } from '../exec/job.js';
import { entryPath, quoted, workspacePath } from '../exec/paths.js';
import { content, mode, spawnRequest, workspaceRequest } from '../exec/schemas.js';
import type { ExecDefaults } from '../exec/types.js';
import { options, parseOptions } from '../options/parse.js';
import { endings } from '../sessions/endings.js';
import { copyFolder } from './copy-in.js';
import type { WorkspaceLife } from './life.js';
import { spawnCommand } from '../exec/spawn.js';
import type { Workspace, WorkspaceRequest } from './types.js';

const listing = z.array(fileInfo).max(MAX_OUTPUT_FILES);
const modeOptions = options({ mode });
const removeOptions = options({ recursive: z.boolean() });
export const copyOptions = options({ to: z.string(), exclude: z.array(z.string()) });
const positional = z.object({
  content,
  folder: z.string().min(1),
  target: z
    .string()
    .regex(/^[^\0]+$/)
    .max(MAX_PATH_BYTES),
});
const [contentArgument, folderArgument, targetArgument] = [
  positional.pick({ content: true }),
  positional.pick({ folder: true }),
  positional.pick({ target: true }),
];

export function makeWorkspace(
  core: Core,
  id: string,
  life: WorkspaceLife,
  defaults: ExecDefaults & { language?: string | undefined },
): Workspace {
  const { transferBytes, diskMb } = resolveLimits(defaults).run;

  function jobFor(schema: z.ZodType, given: WorkspaceRequest): Job {
    life.requireOpen();
    return makeJob(withDefaults(defaults, parseOptions(schema, given)), true);
  }

  function start(job: Job, attachment?: Attachment): StartedCommand {
    const command = new Command(core, job, { shared: true, enter: async () => life.container }, attachment);
    return { command, result: life.run(command) };
  }

  const close = (): Promise<void> => life.close();
  endings.set(close, life.ended);
  const workspace: Workspace = {
    id,
    root: WORKSPACE_ROOT,
    exec: async (request) => start(jobFor(workspaceRequest, request)).result,
    async spawn(request) {
      const job = jobFor(spawnRequest, request);
      return spawnCommand(job, (attachment) => start(job, attachment));
    },
    readFile: (given) =>
      life.use(async (container) => {
        const path = workspacePath(given, 'path');
        return (await fetchFiles(container, { type: 'read', path, maxBytes: transferBytes })).get(path)!;
      }),
    writeFile: (given, data, how) =>
      life.use(async (container) => {
        const path = entryPath(given, 'path');
        const bytes = bytesOf(parseOptions(contentArgument, { content: data }).content);
        if (bytes.length > transferBytes) {
          throw new HardwallError(
            'FILE_ERROR',
            `${quoted(path)} is more than ${transferBytes} bytes. Raise limits.transferBytes.`,
          );
        }
        await writeFiles(container, [{ path, bytes, ...parseOptions(modeOptions, how) }]);
      }),
    list: (path = '.') =>
      life.use((container) => queryFiles(container, { type: 'list', path: workspacePath(path, 'path') }, listing)),
    stat: (path) =>
      life.use((container) => queryFiles(container, { type: 'stat', path: workspacePath(path, 'path') }, fileInfo)),
    mkdir: (path, how) =>
      life.use((container) =>
        requestFile(container, { type: 'mkdir', path: workspacePath(path, 'path'), ...parseOptions(modeOptions, how) }),
      ),
    symlink: (target, path) =>
      life.use((container) =>
        requestFile(container, {
          type: 'symlink',
          path: entryPath(path, 'path'),
          ...parseOptions(targetArgument, { target }),
        }),
      ),
    remove: (path, how) =>
      life.use((container) => {
        const { recursive = false } = parseOptions(removeOptions, how);
        return requestFile(container, { type: 'remove', path: entryPath(path, 'path'), recursive });
      }),
    copyIn: (folder, how) =>
      life.use(() => {
        parseOptions(folderArgument, { folder });
        return copyFolder(workspace, folder, parseOptions(copyOptions, how), Math.min(transferBytes, diskMb * MIB));
      }),
    close,
    [Symbol.asyncDispose]: close,
  };
  return workspace;
}
