import { Command, CommanderError } from 'commander';
import { addDoctorCommand } from './commands/doctor.js';
import { addExecCommand } from './commands/exec.js';
import { addImageCommand } from './commands/image.js';
import { addMcpCommand } from './commands/mcp.js';
import { addRunCommand } from './commands/run.js';
import { addServeCommand } from './commands/serve.js';
import { addVerifyCommand } from './commands/verify.js';
import { EXIT, UsageError } from './exit.js';
import { printError, survivePipeClosing } from './terminal.js';
import { version } from './version.js';

/** Each file declares its flags, and imports the SDK only inside its action, so that `--help` is instant. */
const COMMANDS: ((program: Command) => void)[] = [
  addRunCommand,
  addExecCommand,
  addImageCommand,
  addMcpCommand,
  addServeCommand,
  addDoctorCommand,
  addVerifyCommand,
];

function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // Any other error is a fault of ours, and its stack belongs in the report.
  return error instanceof UsageError || error.name === 'HardwallError' ? error.message : String(error.stack);
}

export async function main(argv: string[]): Promise<void> {
  survivePipeClosing();
  const program = new Command('hardwall')
    .description('Run code that a model wrote: in a fresh V8 isolate, or in a single-use container.')
    .version(version)
    .showHelpAfterError('(--help lists the commands and options)')
    // So that what follows the program in `hardwall exec ls --version` is that program's.
    .enablePositionalOptions()
    .exitOverride();
  for (const add of COMMANDS) add(program);

  try {
    await program.parseAsync(argv);
  } catch (error) {
    // Commander has printed its own message.
    if (!(error instanceof CommanderError)) printError(`hardwall: ${describe(error)}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  }
}
