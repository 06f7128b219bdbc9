import type { Command } from 'commander';
import { EXIT } from '../exit.js';
import { print, stopSignal } from '../terminal.js';

async function prune({ json, ...flags }: { all?: true; dryRun?: true; json?: true }): Promise<void> {
  const sdk = await import('@hardwall/sdk/internal');
  const report = await sdk.prune(flags, stopSignal());
  if (report.some(({ outcome }) => outcome === 'failed')) process.exitCode = EXIT.failed;
  if (json) return print(JSON.stringify(report));
  if (report.length === 0) return print('Nothing to remove.');
  const verbs = { removed: flags.dryRun ? 'would remove' : 'removed', 'in-use': 'in use', failed: 'failed' };
  for (const { outcome, kind, name, reason } of report) {
    print(`${verbs[outcome].padEnd(14)}${kind.padEnd(11)}${name}${reason ? `: ${reason}` : ''}`);
  }
}

export function addPruneCommand(program: Command): void {
  program
    .command('prune')
    .description("remove Hardwall's old runner images and volumes from the engine, and nothing else")
    .option('--all', 'also remove those of this version, unless a container is using them')
    .option('--dry-run', 'say what would be removed, and remove nothing')
    .option('--json', 'print only the list, as one line of JSON')
    .action(prune);
}
