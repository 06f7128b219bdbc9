import type { Command } from 'commander';
import { addBackendFlags, type BackendFlags, backendOf } from '../backend-flags.js';
import { EXIT } from '../exit.js';
import { print, stopSignal } from '../terminal.js';

async function doctor({ json, ...flags }: BackendFlags & { json?: true }): Promise<void> {
  const { diagnose } = await import('@hardwall/verify');
  const signal = stopSignal();
  const found = [];
  for await (const diagnosis of diagnose({ ...(await backendOf(flags)), signal })) {
    const { state, subject, detail } = diagnosis;
    found.push(diagnosis);
    if (!json) print(`${state.padEnd(8)}${subject.padEnd(17)}${detail.replaceAll('\n', `\n${' '.repeat(25)}`)}`);
    if (signal.aborted) break;
  }
  if (json) print(JSON.stringify(found));
  if (signal.aborted || found.some(({ state }) => state === 'broken')) process.exitCode = EXIT.failed;
}

export function addDoctorCommand(program: Command): void {
  addBackendFlags(program.command('doctor'))
    .description('check what works on this machine, and say how to fix what does not')
    .option('--json', 'print only the findings, as one line of JSON')
    .action(doctor);
}
