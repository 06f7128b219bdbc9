// `pnpm verify`. Further arguments go to `hardwall verify`.

import { runCommand } from './command.mjs';
import { withEngine } from './engine/find.mjs';
import { installAndBuild } from './toolchain.mjs';

const node = await installAndBuild();
const args = ['dist/cli.js', 'verify', ...process.argv.slice(2)];
process.exitCode = await withEngine((env) => runCommand(node, args, { env }));
