import { writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { UsageError } from '../exit.js';
import { print } from '../terminal.js';

async function bundle(names: string[], { out }: { out: string }): Promise<void> {
  const { bundlePackages } = await import('@hardwall/sdk');
  const bundles = await bundlePackages(names, { from: '.' });
  await writeFile(out, `${JSON.stringify(bundles)}\n`).catch((error: Error) => {
    throw new UsageError(`--out could not be written: ${error.message}`);
  });
  for (const [name, version] of bundles.flatMap(({ packages }) => Object.entries(packages)))
    print(`${name} ${version}`);
}

export function addBundleCommand(program: Command): void {
  program
    .command('bundle')
    .description('bundle installed npm packages for the `packages` option, for an app that has no node_modules')
    .argument('<package...>', 'such as lodash or date-fns')
    .requiredOption('--out <file>', 'the JSON file to write')
    .action(bundle);
}
