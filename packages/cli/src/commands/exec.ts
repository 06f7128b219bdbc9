import { type Command, InvalidArgumentError } from 'commander';
import { addFileFlags, collect } from '../file-flags.js';
import { flagFor, wholeNumber } from '../limit-flags.js';
import type { ExecFlags } from '../run-command.js';

const LIMITS = {
  timeoutMs: 'wall time (default: 30000)',
  cpuMs: 'CPU time (default: --timeout-ms for each of --cpus)',
  memoryMb: 'memory, files included (default: 512)',
  pids: 'processes and threads (default: 128)',
  diskMb: 'size of the workspace (default: 256)',
  outputBytes: 'bytes of each stream kept for --json (default: 1 MiB)',
  transferBytes: 'bytes sent in, and bytes of streams and files that come out (default: 64 MiB)',
};

function parseCpuShare(text: string): number {
  if (!/^\d*\.?\d+$/.test(text)) throw new InvalidArgumentError('Give a number, such as 0.5 or 2.');
  return Number(text);
}

async function exec(command: string, args: string[], flags: ExecFlags & Record<string, unknown>): Promise<void> {
  const { runCommand } = await import('../run-command.js');
  const limits = Object.fromEntries([...Object.keys(LIMITS), 'cpus'].map((limit) => [limit, flags[limit]]));
  await runCommand({ command, args, limits }, flags);
}

export function addExecCommand(program: Command): void {
  const command = program
    .command('exec')
    .description('run a command in a single-use container with no network (needs Docker)')
    .argument('<command>', 'the program to run, without a shell')
    .argument('[args...]', 'its arguments')
    .passThroughOptions()
    .option('--image <name>', 'the image (default: that of --language, or of the shell)')
    .option('--language <name>', "use this preset's image")
    .option('--pull', 'pull the image if it is missing')
    .option('--env <name=value>', 'set a variable (repeatable)', collect)
    .option('--buffered', 'let Python buffer its output, which is faster')
    .option('--json', 'print only the whole result, as one line of JSON')
    .option('--cpus <n>', 'CPU share (default: 1)', parseCpuShare)
    .action(exec);
  addFileFlags(command);
  for (const [limit, help] of Object.entries(LIMITS)) command.option(`${flagFor(limit)} <n>`, help, wholeNumber);
}
