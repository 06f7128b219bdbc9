// `npm test`. Further arguments go to vitest: npm test -- test/docker -t reaper

import { runCommand } from './command.mjs';
import { withEngine } from './engine/find.mjs';
import { installAndBuild } from './toolchain.mjs';

const node = await installAndBuild();
const reporters = ['--reporter=default', '--reporter=./scripts/test/summary.mjs'];
const args = ['node_modules/vitest/vitest.mjs', 'run', ...reporters, ...process.argv.slice(2)];
process.exitCode = await withEngine((env) => runCommand(node, args, { env }));
