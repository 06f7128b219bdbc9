import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Command } from 'commander';
import { UsageError } from './exit.js';
import { readBytes, type SizeLimit } from './read.js';
import { saveOutputs } from './save-outputs.js';

export interface FileFlags {
  file?: string[] | undefined;
  output?: string[] | undefined;
  onlyChanged?: true | undefined;
  outDir?: string | undefined;
  json?: true | undefined;
}

/** Gathers the values of a flag that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addFileFlags(command: Command): void {
  command
    .option('--file <path>', 'copy a file in, under its own name (repeatable)', collect)
    .option('--output <glob>', 'copy matching files out (repeatable)', collect)
    .option('--only-changed', 'leave out of --output the files that a command did not write')
    .option('--out-dir <folder>', 'where outputs are saved; no file there is replaced (default: .)');
}

export async function readFiles(
  paths: string[],
  limit: SizeLimit,
): Promise<Record<string, { content: Uint8Array; mode: number }>> {
  const files = new Map<string, { content: Uint8Array; mode: number }>();
  for (const path of paths) {
    if (path === '-') throw new UsageError("--file takes a file: standard input is the command's own.");
    if (files.has(basename(path))) throw new UsageError(`two --file options have the name ${basename(path)}.`);
    const content = await readBytes(path, limit);
    files.set(basename(path), { content, mode: (await stat(path)).mode & 0o777 });
  }
  return Object.fromEntries(files);
}

/** With --json the files are in the printed result, so they are saved only if a folder was named. */
export async function keepOutputs({ json, outDir }: FileFlags, files: Record<string, Uint8Array> = {}): Promise<void> {
  if (!json || outDir !== undefined) await saveOutputs(outDir ?? '.', files);
}
