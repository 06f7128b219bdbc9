// Runs any command with DOCKER_HOST naming an engine: node scripts/with-engine.mjs pnpm exec vitest run FILE

import { runCommand } from './command.mjs';
import { withEngine } from './engine/find.mjs';

const [command, ...args] = process.argv.slice(2);
if (!command) {
  console.error('Usage: node scripts/with-engine.mjs COMMAND [ARGUMENT…]');
  process.exit(2);
}

process.exitCode = await withEngine((env) => {
  if (!env.DOCKER_HOST) console.error(`No Docker engine: ${env.HARDWALL_NO_ENGINE}.`);
  return runCommand(command, args, { env });
});
