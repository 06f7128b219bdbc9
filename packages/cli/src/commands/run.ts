import { Option, type Command } from 'commander';
import { EXIT, UsageError } from '../exit.js';
import { addLimitFlags, flagFor, limitsOf, type LimitFlags } from '../limit-flags.js';
import { nameOf, readText } from '../read.js';
import { stopSignal } from '../terminal.js';

interface RunFlags extends LimitFlags {
  untrusted?: true;
  input?: string;
  inputFile?: string;
  json?: true;
  image?: string;
}

const MIB = 1024 * 1024;

async function readInput({ input, inputFile, payloadBytes = 8 * MIB }: RunFlags): Promise<unknown> {
  const text =
    inputFile === undefined ? input : await readText(inputFile, { bytes: payloadBytes, flag: '--payload-bytes' });
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch (error) {
    const problem = `${inputFile === undefined ? '--input' : nameOf(inputFile)} is not JSON: ${(error as Error).message}.`;
    throw new UsageError(inputFile === undefined ? `${problem} Quote it, or name a file with --input-file.` : problem);
  }
}

/**
 * Runs the file as a command in a container, and returns true. For JavaScript or TypeScript without --image it does
 * nothing and returns false, because those run in an isolate.
 */
async function runAsCommand(file: string, flags: RunFlags): Promise<boolean> {
  const { languageOf, runCommand } = await import('../run-command.js');
  const { image, json, timeoutMs, cpuMs, memoryMb } = flags;
  const language = languageOf(file);
  if (image === undefined && [undefined, 'javascript', 'typescript'].includes(language)) return false;
  if (!language) throw new UsageError(`--image needs a file whose extension names a language, such as main.py.`);
  const unsupported = (['input', 'inputFile', 'payloadBytes', 'logBytes'] as const).find(
    (flag) => flags[flag] !== undefined,
  );
  if (unsupported)
    throw new UsageError(`${flagFor(unsupported)} is for a program in an isolate. This one reads standard input.`);
  const code = await readText(file, { bytes: flags.sourceBytes ?? MIB, flag: '--source-bytes' });
  await runCommand({ code, limits: { timeoutMs, cpuMs, memoryMb } }, { image, language, json });
  return true;
}

async function run(file: string, flags: RunFlags): Promise<void> {
  if (await runAsCommand(file, flags)) return;
  if (file === '-' && flags.inputFile === '-') {
    throw new UsageError('the program and its input cannot both come from standard input.');
  }
  const input = await readInput(flags);
  const code = await readText(file, { bytes: flags.sourceBytes ?? MIB, flag: '--source-bytes' });
  const [{ createSandbox }, { printJson, printLog, printOutcome }] = await Promise.all([
    import('@hardwall/sdk'),
    import('../report.js'),
  ]);

  await using sandbox = createSandbox({ pool: { isolates: 1, containers: 1 } });
  const result = await sandbox.run(code, {
    trust: flags.untrusted ? 'untrusted' : 'semi-trusted',
    input,
    limits: limitsOf(flags),
    signal: stopSignal(),
    onLog: flags.json ? undefined : printLog,
  });
  process.exitCode = result.status === 'ok' ? EXIT.ok : EXIT.failed;
  if (flags.json) printJson(result);
  else printOutcome(result, code, file === '-' ? 'stdin' : file);
}

export function addRunCommand(program: Command): void {
  const command = program
    .command('run')
    .description(
      'run a JavaScript or TypeScript program and print its logs and value; other languages run in a container',
    )
    .argument('<file>', 'the program, or - for standard input')
    .option('--untrusted', 'run it in a container (needs Docker)')
    .option('--image <name>', "run it as a command in this image, and not in its language's own")
    .addOption(new Option('--input <json>', 'the value of the global `input`').conflicts('inputFile'))
    .option('--input-file <file>', 'read `input` from a JSON file, or - for standard input')
    .option('--json', 'print only the whole result, as one line of JSON')
    .action(run);
  addLimitFlags(command, 'toolCalls');
}
