// `npm run soak`, or with counts of your own: npm run soak -- 5000 100

import { runCommand } from './command.mjs';
import { withEngine } from './engine/find.mjs';
import { installAndBuild } from './toolchain.mjs';

const node = await installAndBuild();
const args = ['--expose-gc', 'scripts/soak/main.mjs', ...process.argv.slice(2)];
process.exitCode = await withEngine((env) => runCommand(node, args, { env }));
