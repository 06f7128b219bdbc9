import { Command, CommanderError } from 'commander';
import { addBundleCommand } from './commands/bundle.js';
import { addDoctorCommand } from './commands/doctor.js';
import { addExecCommand } from './commands/exec.js';
import { addImageCommand } from './commands/image.js';
import { addMcpCommand } from './commands/mcp.js';
import { addPruneCommand } from './commands/prune.js';
import { addRunCommand } from './commands/run.js';
import { addRunsCommand } from './commands/runs.js';
import { addServeCommand } from './commands/serve.js';
import { addVerifyCommand } from './commands/verify.js';
import { EXIT, UsageError } from './exit.js';
import { printError, handleOutputErrors } from './terminal.js';
import { version } from './version.js';

/** Each command's file declares its flags, and imports the SDK only when the command runs, so that `--help` is fast. */
const COMMANDS: ((program: Command) => void)[] = [
  addRunCommand,
  addExecCommand,
  addImageCommand,
  addPruneCommand,
  addBundleCommand,
  addMcpCommand,
  addServeCommand,
  addRunsCommand,
  addDoctorCommand,
  addVerifyCommand,
];

function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // Any other error is a bug in Hardwall, so print the stack trace for the bug report.
  return error instanceof UsageError || error.name === 'HardwallError' ? error.message : String(error.stack);
}

export async function main(argv: string[]): Promise<void> {
  handleOutputErrors();
  const program = new Command('hardwall')
    .description('Run code that a model wrote: in a fresh V8 isolate, or in a single-use container.')
    .version(version)
    .showHelpAfterError('(--help lists the commands and options)')
    // This makes `--version` in `hardwall exec ls --version` an argument of `ls`, and not an option of ours.
    .enablePositionalOptions()
    .exitOverride();
  for (const add of COMMANDS) add(program);
  // A server that could run nothing should not start. `doctor` reports the same problem as one of its findings.
  program.hook('preAction', async (_, command) => {
    if (command.name() !== 'doctor') (await import('@hardwall/sdk/internal')).requireNode();
  });

  try {
    await program.parseAsync(argv);
  } catch (error) {
    // Commander has printed its own message.
    if (!(error instanceof CommanderError)) printError(`hardwall: ${describe(error)}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  }
}
