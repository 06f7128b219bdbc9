// `npm run test:presets`

import { runCommand } from './command.mjs';
import { withEngine } from './engine/find.mjs';
import { installAndBuild } from './toolchain.mjs';

const node = await installAndBuild();
process.exitCode = await withEngine((env) => {
  if (env.DOCKER_HOST) return runCommand(node, ['scripts/presets/run-all.mjs'], { env });
  console.error(`No Docker engine: ${env.HARDWALL_NO_ENGINE}.`);
  return 2;
});
