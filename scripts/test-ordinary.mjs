// `npm run test:ordinary`: builds the package, and compares ordinary commands in Hardwall and in plain Docker.

import { runCommand } from './command.mjs';
import { withEngine } from './engine/find.mjs';
import { installAndBuild } from './toolchain.mjs';

const node = await installAndBuild();
process.exitCode = await withEngine((env) => {
  if (env.DOCKER_HOST) return runCommand(node, ['scripts/ordinary/main.mjs', ...process.argv.slice(2)], { env });
  console.error(`No Docker engine: ${env.HARDWALL_NO_ENGINE}.`);
  return 2;
});
