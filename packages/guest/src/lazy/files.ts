import { MAX_OUTPUT_FILES, MAX_PATH_BYTES, MAX_PATH_DEPTH } from '@hardwall/protocol/command';
import { outputMatcher } from '@hardwall/protocol/globs';
import type { InputFile, OutputFile } from '@hardwall/protocol/messages';
import { NODE_WORKING_DIRECTORY } from '@hardwall/protocol/node-modules';
import type { Library } from '../library.js';
import { host } from '../stdlib/scope.js';

// The functions are taken now, so that a program which replaces them does not change what goes in or comes out.
const { lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync, chmodSync, existsSync } = host.load<{
  fs: typeof import('node:fs');
}>('node-fs').fs;

function write(files: InputFile[]): void {
  for (const [path, bytes, mode] of files) {
    const file = `${NODE_WORKING_DIRECTORY}/${path}`;
    mkdirSync(file.slice(0, file.lastIndexOf('/')), { recursive: true });
    writeFileSync(file, bytes);
    if (mode !== undefined) chmodSync(file, mode);
  }
}

/**
 * Returns the regular files that match, or undefined if they are too large. As for a command, links are not followed
 * and unreadable files are skipped.
 */
function collect(globs: string[], maxBytes: number): OutputFile[] | undefined {
  const matches = outputMatcher(globs);
  const files: OutputFile[] = [];
  let bytes = 0;
  function visit(prefix: string, depth: number): void {
    for (const name of readdirSync(`${NODE_WORKING_DIRECTORY}/${prefix}`)) {
      const path = prefix + name;
      const stats = lstatSync(`${NODE_WORKING_DIRECTORY}/${path}`);
      if (stats.isDirectory() && (stats.mode & 0o500) === 0o500 && depth < MAX_PATH_DEPTH) visit(`${path}/`, depth + 1);
      if (!stats.isFile() || !(stats.mode & 0o400) || !matches(path)) continue;
      if (path.length > MAX_PATH_BYTES || !path.isWellFormed())
        throw new RangeError(
          `The outputs match a file whose path is too long or is not text: ${JSON.stringify(path.slice(0, 60))}.`,
        );
      if ((bytes += stats.size) > maxBytes) return;
      if (files.push([path, readFileSync(`${NODE_WORKING_DIRECTORY}/${path}`)]) > MAX_OUTPUT_FILES)
        throw new RangeError(`The outputs match more than ${MAX_OUTPUT_FILES} files. Narrow them, or pack the files.`);
    }
  }
  if (existsSync(NODE_WORKING_DIRECTORY)) visit('', 0);
  return bytes > maxBytes ? undefined : files;
}

/** Moves a run's `files` into the file system in memory, and its `outputs` out of it. */
export default (() => ({ write, collect })) satisfies Library<object>;
