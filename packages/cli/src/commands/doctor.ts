import type { Command } from 'commander';
import { EXIT } from '../exit.js';
import { print, stopSignal } from '../terminal.js';

async function doctor({ json, runtime }: { json?: true; runtime?: string }): Promise<void> {
  const { diagnose } = await import('@hardwall/verify');
  const signal = stopSignal();
  const found = [];
  for await (const diagnosis of diagnose({ runtime, signal })) {
    const { state, subject, detail } = diagnosis;
    found.push(diagnosis);
    if (!json) print(`${state.padEnd(8)}${subject.padEnd(17)}${detail.replaceAll('\n', `\n${' '.repeat(25)}`)}`);
    if (signal.aborted) break;
  }
  if (json) print(JSON.stringify(found));
  if (signal.aborted || found.some(({ state }) => state === 'broken')) process.exitCode = EXIT.failed;
}

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('check what works on this machine, and say how to fix what does not')
    .option('--runtime <name>', "the engine's runtime, such as runsc for gVisor")
    .option('--json', 'print only the findings, as one line of JSON')
    .action(doctor);
}
