import { HardwallError } from '@hardwall/protocol';
import { MAX_OUTPUT_FILES, MAX_PATH_BYTES } from '@hardwall/protocol/command';
import { fileInfo } from '@hardwall/protocol/command-events';
import { z } from 'zod';
import type { CommandContainer } from '../exec/container.js';
import { fetchFiles, queryFiles, requestFile, writeFiles } from '../exec/file-requests.js';
import { bytesOf } from '../exec/job.js';
import { entryPath, quoted, workspacePath } from '../exec/paths.js';
import { content, mode } from '../options/files.js';
import { options, parseOptions } from '../options/parse.js';
import type { FileMethods } from './types.js';

const listing = z.array(fileInfo).max(MAX_OUTPUT_FILES);
/** The range of a Date. */
const modifiedMs = z.number().min(-8.64e15).max(8.64e15);
const entryOptions = options({ mode, modifiedMs });
const linkOptions = options({ modifiedMs });
const removeOptions = options({ recursive: z.boolean() });
const contentArgument = z.object({ content });
const linkTarget = z.string().regex(/^[^\0]+$/);
const targetArgument = z.object({ target: linkTarget.max(MAX_PATH_BYTES) });

/** A workspace's file operations. They validate their own arguments, which in a daemon come straight from a client. */
export function fileMethods(
  container: CommandContainer,
  use: <T>(work: () => Promise<T>) => Promise<T>,
  maxBytes: number,
): FileMethods {
  return {
    readFile: (given) =>
      use(async () => {
        const path = workspacePath(given, 'path');
        return (await fetchFiles(container, { type: 'read', path, maxBytes })).get(path)!;
      }),
    writeFile: (given, data, how) =>
      use(() => {
        const path = entryPath(given, 'path');
        const bytes = bytesOf(parseOptions(contentArgument, { content: data }).content);
        if (bytes.length <= maxBytes)
          return writeFiles(container, [{ path, bytes, ...parseOptions(entryOptions, how) }]);
        const message = `${quoted(path)} is more than ${maxBytes} bytes. Raise limits.transferBytes.`;
        throw new HardwallError('FILE_ERROR', message);
      }),
    list: (path = '.') =>
      use(() => queryFiles(container, { type: 'list', path: workspacePath(path, 'path') }, listing)),
    stat: (path) => use(() => queryFiles(container, { type: 'stat', path: workspacePath(path, 'path') }, fileInfo)),
    mkdir: (path, how) =>
      use(() =>
        requestFile(container, {
          type: 'mkdir',
          path: workspacePath(path, 'path'),
          ...parseOptions(entryOptions, how),
        }),
      ),
    symlink: (target, path, how) =>
      use(() => {
        parseOptions(targetArgument, { target });
        return requestFile(container, {
          type: 'symlink',
          path: entryPath(path, 'path'),
          target,
          ...parseOptions(linkOptions, how),
        });
      }),
    remove: (path, how) =>
      use(() => {
        const { recursive = false } = parseOptions(removeOptions, how);
        return requestFile(container, { type: 'remove', path: entryPath(path, 'path'), recursive });
      }),
  };
}
