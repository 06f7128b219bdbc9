// `npm run demo`: builds the package and runs examples/demo.mjs.

import { runCommand } from './command.mjs';
import { withEngine } from './engine/find.mjs';
import { installAndBuild } from './toolchain.mjs';

const node = await installAndBuild();
process.exitCode = await withEngine((env) => runCommand(node, ['examples/demo.mjs'], { env }));
