// `npm run bench`: builds the package and runs the benchmark. Further arguments go to bench/main.mjs.

import { runCommand } from './command.mjs';
import { withEngine } from './engine/find.mjs';
import { installAndBuild } from './toolchain.mjs';

const node = await installAndBuild();
process.exitCode = await withEngine((env) => runCommand(node, ['bench/main.mjs', ...process.argv.slice(2)], { env }));
