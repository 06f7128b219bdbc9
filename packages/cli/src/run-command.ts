import { extname } from 'node:path';
import { Writable } from 'node:stream';
import type { ExecRequest } from '@hardwall/sdk';
import { EXEC_LIMITS, PRESETS, spawnAlone } from '@hardwall/sdk/internal';
import { EXIT, UsageError } from './exit.js';
import { keepOutputs, readFiles, type FileFlags } from './file-flags.js';
import { flagFor } from './limit-flags.js';
import { printJson } from './report.js';
import { escapeControls, outputIsClosed, printError, stopSignal } from './terminal.js';

export interface ExecFlags extends FileFlags {
  image?: string | undefined;
  language?: string | undefined;
  pull?: true | undefined;
  env?: string[];
  buffered?: true | undefined;
}

/** Returns the language that a file's extension belongs to. */
export function languageOf(file: string): string | undefined {
  return PRESETS.find(({ extensions }) => extensions.includes(extname(file).toLowerCase()))?.name;
}

function parseEnvSetting(setting: string): [string, string] {
  const at = setting.indexOf('=');
  if (at < 1) throw new UsageError(`--env takes NAME=VALUE, not ${JSON.stringify(setting)}.`);
  return [setting.slice(0, at), setting.slice(at + 1)];
}

/**
 * Copies a command's output to the terminal, with control characters escaped. A trailing carriage return is held back
 * until the next chunk, because it is left unescaped if a line feed follows.
 */
async function copyOutput(from: ReadableStream<Uint8Array>, to: NodeJS.WriteStream): Promise<void> {
  const decoder = new TextDecoder();
  let held = '';
  for await (const bytes of from) {
    const text = held + decoder.decode(bytes, { stream: true });
    held = text.endsWith('\r') ? '\r' : '';
    to.write(escapeControls(held ? text.slice(0, -1) : text));
  }
  to.write(escapeControls(held + decoder.decode()));
}

/** Runs one command with this process's stdin, stdout and stderr, and sets the exit code. */
export async function runCommand(program: ExecRequest, flags: ExecFlags): Promise<void> {
  const request: ExecRequest = {
    ...program,
    image: flags.image,
    language: flags.language,
    env: Object.fromEntries((flags.env ?? []).map(parseEnvSetting)),
    files: await readFiles(flags.file ?? [], {
      bytes: program.limits?.transferBytes ?? EXEC_LIMITS.transferBytes,
      flag: '--transfer-bytes',
    }),
    outputs: flags.output,
    onlyChanged: flags.onlyChanged,
    unbuffered: !flags.buffered,
    signal: stopSignal(),
  };
  await using command = await spawnAlone(request, flags.pull);

  // Write errors are ignored, since a command need not read its input. Nor do we wait for the input to end.
  if (process.stdin.isTTY) void command.stdin.close();
  else process.stdin.pipe(Writable.fromWeb(command.stdin).on('error', () => {}));
  const copies = flags.json
    ? [command.stdout.cancel(), command.stderr.cancel()]
    : [copyOutput(command.stdout, process.stdout), copyOutput(command.stderr, process.stderr)];
  const [result] = await Promise.all([command.result.finally(() => process.stdin.destroy()), ...copies]);

  process.exitCode = result.status === 'ok' ? EXIT.ok : EXIT.failed;
  if (flags.json) printJson(result);
  else if (result.error && !outputIsClosed()) {
    const { message, limit } = result.error;
    printError(`hardwall: ${result.status}${result.phase === 'compile' ? ' while compiling' : ''}: ${message}`);
    if (limit && result.phase === 'run' && limit in (program.limits ?? {}))
      printError(`${flagFor(limit)} sets this limit.`);
  }
  await keepOutputs(flags, result.files);
}
