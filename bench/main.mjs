// Prints the tables of docs/performance.md.  pnpm bench [PART…] [--chart FILE]

import { writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { chart } from './chart.mjs';
import { measureContainers, measureTenantCommands } from './containers.mjs';
import { measureDurable } from './durable.mjs';
import { measureGrowth, measureMemory, measurePrograms } from './ours.mjs';
import { measurePeers } from './peers.mjs';
import { measurePython } from './python.mjs';
import { comparisonTable, growthTable, memoryTable, programTable } from './report.mjs';
import { measureSnapshots } from './snapshots.mjs';
import { measureCommands, measureFirstRun, measureShellCalls } from './start.mjs';

const NO_ENGINE = 'Not measured: there is no Docker engine.';
const hasEngine = Boolean(process.env.DOCKER_HOST);
/** @type {import('./report.mjs').ComparisonRow[]} */
const compared = [];

/** @param {import('./report.mjs').ComparisonRow[]} rows */
function compare(rows) {
  compared.push(...rows);
  return comparisonTable(rows);
}

/** @type {Record<string, () => Promise<string>>} */
const parts = {
  isolates: async () => compare(await measurePeers()),
  containers: async () => (hasEngine ? compare(await measureContainers()) : NO_ENGINE),
  tenant: async () => (hasEngine ? compare(await measureTenantCommands()) : NO_ENGINE),
  commands: async () => (hasEngine ? comparisonTable(await measureCommands()) : NO_ENGINE),
  shell: async () => (hasEngine ? measureShellCalls() : NO_ENGINE),
  first: async () => comparisonTable(await measureFirstRun()),
  python: async () => (hasEngine ? measurePython() : NO_ENGINE),
  programs: () => measurePrograms(hasEngine),
  durable: async () => programTable(await measureDurable()),
  snapshots: async () => (hasEngine ? programTable(await measureSnapshots()) : NO_ENGINE),
  memory: async () =>
    process.platform === 'linux' ? memoryTable(await measureMemory(hasEngine)) : 'Measured only on Linux.',
  growth: async () => growthTable(await measureGrowth()),
};

const { positionals, values } = parseArgs({ allowPositionals: true, options: { chart: { type: 'string' } } });
const unknown = positionals.find((name) => !Object.hasOwn(parts, name));
if (unknown) {
  console.error(`There is no part "${unknown}". The parts are ${Object.keys(parts).join(', ')}.`);
  process.exit(2);
}

console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}. Times in ms: p50 (p99).`,
);
console.log('Where a row has fewer than 100 samples, its p99 is the slowest of them.');
for (const name of positionals.length > 0 ? positionals : Object.keys(parts))
  console.log(`\n## ${name}\n\n${await parts[name]?.()}`);
if (values.chart) writeFileSync(values.chart, chart(compared));
