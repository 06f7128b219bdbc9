import { stat } from 'node:fs/promises';
import { basename, extname } from 'node:path';
import { Writable } from 'node:stream';
import type { ExecRequest } from '@hardwall/sdk';
import { EXEC_LIMITS, PRESETS, spawnAlone } from '@hardwall/sdk/internal';
import { EXIT, UsageError } from './exit.js';
import { flagFor } from './limit-flags.js';
import { readBytes } from './read.js';
import { printJson } from './report.js';
import { saveOutputs } from './save-outputs.js';
import { inert, outputIsClosed, printError, stopSignal } from './terminal.js';

export interface ExecFlags {
  image?: string | undefined;
  language?: string | undefined;
  pull?: true | undefined;
  file?: string[];
  output?: string[];
  outDir?: string;
  env?: string[];
  json?: true | undefined;
}

/** The preset that a file's extension names. */
export function languageOf(file: string): string | undefined {
  return PRESETS.find(({ extensions }) => extensions.includes(extname(file).toLowerCase()))?.name;
}

async function readFiles(paths: string[], bytes: number): Promise<ExecRequest['files']> {
  const files = new Map<string, { content: Uint8Array; mode: number }>();
  for (const path of paths) {
    if (path === '-') throw new UsageError("--file takes a file: standard input is the command's own.");
    if (files.has(basename(path))) throw new UsageError(`two --file options have the name ${basename(path)}.`);
    const content = await readBytes(path, { bytes, flag: '--transfer-bytes' });
    files.set(basename(path), { content, mode: (await stat(path)).mode & 0o777 });
  }
  return Object.fromEntries(files);
}

function variable(setting: string): [string, string] {
  const at = setting.indexOf('=');
  if (at < 1) throw new UsageError(`--env takes NAME=VALUE, not ${JSON.stringify(setting)}.`);
  return [setting.slice(0, at), setting.slice(at + 1)];
}

/** A carriage return waits for the next piece, which may make it a line's end. */
async function relay(from: ReadableStream<Uint8Array>, to: NodeJS.WriteStream): Promise<void> {
  const decoder = new TextDecoder();
  let held = '';
  for await (const bytes of from) {
    const text = held + decoder.decode(bytes, { stream: true });
    held = text.endsWith('\r') ? '\r' : '';
    to.write(inert(held ? text.slice(0, -1) : text));
  }
  to.write(inert(held + decoder.decode()));
}

/** Runs one command on this process's streams, and sets the exit code. */
export async function runCommand(program: ExecRequest, flags: ExecFlags): Promise<void> {
  const request: ExecRequest = {
    ...program,
    image: flags.image,
    language: flags.language,
    env: Object.fromEntries((flags.env ?? []).map(variable)),
    files: await readFiles(flags.file ?? [], program.limits?.transferBytes ?? EXEC_LIMITS.transferBytes),
    outputs: flags.output,
    signal: stopSignal(),
  };
  await using command = spawnAlone(request, flags.pull);

  // A command need not read its input, nor the input end before the command does.
  if (process.stdin.isTTY) void command.stdin.close();
  else process.stdin.pipe(Writable.fromWeb(command.stdin).on('error', () => {}));
  const relays = flags.json
    ? [command.stdout.cancel(), command.stderr.cancel()]
    : [relay(command.stdout, process.stdout), relay(command.stderr, process.stderr)];
  const [result] = await Promise.all([command.result.finally(() => process.stdin.destroy()), ...relays]);

  process.exitCode = result.status === 'ok' ? EXIT.ok : EXIT.failed;
  if (flags.json) printJson(result);
  else if (result.error && !outputIsClosed()) {
    const { message, limit } = result.error;
    printError(`hardwall: ${result.status}${result.phase === 'compile' ? ' while compiling' : ''}: ${message}`);
    if (limit && result.phase === 'run' && limit in (program.limits ?? {}))
      printError(`${flagFor(limit)} sets this limit.`);
  }
  if (!flags.json || flags.outDir !== undefined) await saveOutputs(flags.outDir ?? '.', result.files);
}
