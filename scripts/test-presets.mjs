// `npm run test:presets`: builds the package and runs a sample program in every language preset.

import { runCommand } from './command.mjs';
import { withEngine } from './engine/find.mjs';
import { installAndBuild } from './toolchain.mjs';

const node = await installAndBuild();
process.exitCode = await withEngine((env) => {
  if (env.DOCKER_HOST) return runCommand(node, ['scripts/presets/run-all.mjs'], { env });
  console.error(`No Docker engine: ${env.HARDWALL_NO_ENGINE}.`);
  return 2;
});
