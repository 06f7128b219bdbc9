// `npm test`. Further arguments go to vitest: npm test -- test/docker -t reaper
// With none, it leaves out the slow suites, which `npm run test:slow` runs.

import { runCommand } from './command.mjs';
import { withEngine } from './engine/find.mjs';
import { installAndBuild } from './toolchain.mjs';

/** Each of these works on the whole package, or waits in real time. Together they would take CI past 20 minutes. */
const SLOW_SUITES = [
  'test/proof/verify.test.ts',
  'test/proof/guards.test.ts',
  'test/install/install.test.ts',
  'test/daemon/deploy.test.ts',
  'test/durable/processes.test.ts',
  'test/docker/prune.test.ts',
  'test/workspace/coding-agent.test.ts',
  'test/workspace/snapshots-slow.test.ts',
  'test/network/programs.test.ts',
  'test/python/data-science.test.ts',
];

const given = process.argv.slice(2);
const selection =
  given.length === 0
    ? SLOW_SUITES.map((file) => `--exclude=${file}`)
    : given.flatMap((argument) => (argument === '--slow' ? SLOW_SUITES : argument));

const node = await installAndBuild();
const reporters = ['--reporter=default', '--reporter=./scripts/test/summary.mjs'];
const args = ['node_modules/vitest/vitest.mjs', 'run', ...reporters, ...selection];
process.exitCode = await withEngine((env) => runCommand(node, args, { env }));
