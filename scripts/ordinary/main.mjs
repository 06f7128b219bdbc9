// Runs ordinary commands in Hardwall and in plain Docker, and fails on a difference that the manual does not list.
// An argument selects a group, such as `processes` or `cpython`, or else the cases that contain it.

import { readFileSync } from 'node:fs';
import { commandCases } from './commands.mjs';
import { cpythonCases } from './cpython.mjs';
import { ordinaryImage } from './image.mjs';
import { openDocker, openHardwall } from './sides.mjs';

/** Many of CPython's tests mostly sleep, so a few cases run at once, each pair in containers of its own. */
const LANES = 3;

const all = [...commandCases(), ...cpythonCases()];
const groups = new Set(all.map(({ group }) => group));
const words = process.argv.slice(2);
const chosen = all.filter(
  ({ group, line }) => !words.length || words.some((word) => (groups.has(word) ? word === group : line.includes(word))),
);
if (chosen.length === 0) {
  console.error(`No case matches. The groups are ${[...groups].join(', ')}.`);
  process.exit(2);
}

const manual = readFileSync(new URL('../../docs/containers.md', import.meta.url), 'utf8');
const count = { passed: 0, listed: 0, failed: 0 };

/** @param {import('./commands.mjs').Finding} finding */
function faultOf({ difference, listed, invalid }) {
  if (invalid || !listed) return invalid ?? difference;
  if (!manual.includes(`| ${listed} `)) return `docs/containers.md does not list "${listed}"`;
  return difference ? undefined : `it is listed under "${listed}", and does not differ`;
}

console.error('Building the image. The first time takes a few minutes.');
const image = await ordinaryImage();
console.log(image);

// The slowest cases are the last, so they start first.
const queue = chosen.toReversed().values();
async function lane() {
  const ours = await openHardwall(image);
  let plain;
  try {
    plain = await openDocker(image);
    for (const { line, seconds, compare } of queue) {
      for (const finding of compare(...(await Promise.all([plain.run(line, seconds), ours.run(line, seconds)])))) {
        const fault = faultOf(finding);
        count[fault ? 'failed' : finding.listed ? 'listed' : 'passed']++;
        if (fault) console.log(`FAIL ${finding.name}\n${fault.replace(/^/gm, '     ')}`);
      }
    }
  } finally {
    await Promise.all([ours.close(), plain?.close()]);
  }
}
await Promise.all(Array.from({ length: Math.min(LANES, chosen.length) }, lane));

console.log(`${count.passed} passed, ${count.listed} differ as listed, ${count.failed} failed`);
process.exitCode = count.failed > 0 ? 1 : 0;
