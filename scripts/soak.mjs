// `npm run soak`: builds the package and runs the soak test. To choose the run counts: npm run soak -- 5000 100

import { runCommand } from './command.mjs';
import { withEngine } from './engine/find.mjs';
import { installAndBuild } from './toolchain.mjs';

const node = await installAndBuild();
// V8 enlarges its young generation as a process ages, which would look like a leak.
const args = ['--expose-gc', '--max-semi-space-size=4', 'scripts/soak/main.mjs', ...process.argv.slice(2)];
process.exitCode = await withEngine((env) => runCommand(node, args, { env }));
