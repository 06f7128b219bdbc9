import { Option, type Command } from 'commander';
import { EXIT, UsageError } from '../exit.js';
import { addFileFlags, collect, keepOutputs, readFiles, type FileFlags } from '../file-flags.js';
import { addLimitFlags, flagFor, limitsOf, type LimitFlags } from '../limit-flags.js';
import { nameOf, readText, type SizeLimit } from '../read.js';
import { stopSignal } from '../terminal.js';

interface RunFlags extends LimitFlags, FileFlags {
  node?: true;
  package?: string[];
  untrusted?: true;
  input?: string;
  inputFile?: string;
  image?: string;
  compileArg?: string[];
  buffered?: true;
}

const MIB = 1024 * 1024;

const payloadLimit = ({ payloadBytes = 8 * MIB }: RunFlags): SizeLimit => ({
  bytes: payloadBytes,
  flag: '--payload-bytes',
});

async function readInput(flags: RunFlags): Promise<unknown> {
  const { input, inputFile } = flags;
  const text = inputFile === undefined ? input : await readText(inputFile, payloadLimit(flags));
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
  const { image, timeoutMs, cpuMs, memoryMb } = flags;
  const language = languageOf(file);
  if (image === undefined && [undefined, 'javascript', 'typescript'].includes(language)) return false;
  if (!language) throw new UsageError(`--image needs a file whose extension names a language, such as main.py.`);
  const unsupported = (['input', 'inputFile', 'payloadBytes', 'logBytes'] as const).find(
    (flag) => flags[flag] !== undefined,
  );
  if (unsupported)
    throw new UsageError(`${flagFor(unsupported)} is for a program in an isolate. This one reads standard input.`);
  if (flags.node || flags.package)
    throw new UsageError('--node and --package are for a program in an isolate. This one has what its image has.');
  const code = await readText(file, { bytes: flags.sourceBytes ?? MIB, flag: '--source-bytes' });
  await runCommand(
    { code, compileArgs: flags.compileArg, limits: { timeoutMs, cpuMs, memoryMb } },
    { ...flags, language },
  );
  return true;
}

async function run(file: string, flags: RunFlags): Promise<void> {
  if (await runAsCommand(file, flags)) return;
  const forCommands = (['compileArg', 'buffered', 'onlyChanged'] as const).find((flag) => flags[flag]);
  if (forCommands)
    throw new UsageError(`${flagFor(forCommands)} is for a command in a container. This program runs in an isolate.`);
  if (file === '-' && flags.inputFile === '-') {
    throw new UsageError('the program and its input cannot both come from standard input.');
  }
  const input = await readInput(flags);
  const files = flags.file && (await readFiles(flags.file, payloadLimit(flags)));
  const code = await readText(file, { bytes: flags.sourceBytes ?? MIB, flag: '--source-bytes' });
  const [{ createSandbox }, { printJson, printLog, printOutcome }] = await Promise.all([
    import('@hardwall/sdk'),
    import('../report.js'),
  ]);

  await using sandbox = createSandbox({ pool: { isolates: 1, containers: 1 } });
  const result = await sandbox.run(code, {
    trust: flags.untrusted ? 'untrusted' : 'semi-trusted',
    input,
    node: flags.node,
    packages: flags.package,
    files,
    outputs: flags.output,
    limits: limitsOf(flags),
    signal: stopSignal(),
    onLog: flags.json ? undefined : printLog,
  });
  process.exitCode = result.status === 'ok' ? EXIT.ok : EXIT.failed;
  if (flags.json) printJson(result);
  else printOutcome(result, code, file === '-' ? 'stdin' : file);
  await keepOutputs(flags, result.files);
}

export function addRunCommand(program: Command): void {
  const command = program
    .command('run')
    .description(
      'run a JavaScript or TypeScript program and print its logs and value; other languages run in a container',
    )
    .argument('<file>', 'the program, or - for standard input')
    .option('--untrusted', 'run it in a container (needs Docker)')
    .option('--node', "give it Node's modules and a file system in memory")
    .option('--package <name>', 'let it import this installed npm package (repeatable)', collect)
    .option('--image <name>', "run it as a command in this image, and not in its language's own")
    .option('--compile-arg <arg>', "pass an argument to the language's compiler (repeatable)", collect)
    .option('--buffered', 'let a command buffer its output, which is faster')
    .addOption(new Option('--input <json>', 'the value of the global `input`').conflicts('inputFile'))
    .option('--input-file <file>', 'read `input` from a JSON file, or - for standard input')
    .option('--json', 'print only the whole result, as one line of JSON')
    .action(run);
  addFileFlags(command);
  addLimitFlags(command, 'toolCalls');
}
