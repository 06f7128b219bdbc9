// Runs public test data through the built package: node scripts/conformance.mjs <data folder> [suite…]
//
// Each file in conformance/ is a suite. Its default export takes a SuiteContext, and yields a Score for each test set.

import { existsSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { asError } from './error.mjs';

/**
 * @typedef {object} SuiteContext
 * @property {string} data The folder that holds the test data.
 * @property {import('hardwall').Sandbox} sandbox
 * @property {[name: string, options: import('hardwall').RunOptions][]} tiers
 */

/**
 * The result of one test set. It succeeds when `passed` reaches `needed`.
 * @typedef {{ name: string, passed: number, total: number, needed: number, failures: unknown[] }} Score
 */

/** @typedef {(context: SuiteContext) => AsyncGenerator<Score, void>} Suite */

const folder = new URL('conformance/', import.meta.url);
const known = readdirSync(folder).flatMap((file) => (file.endsWith('.mjs') ? file.slice(0, -4) : []));
const [data, ...chosen] = process.argv.slice(2);
if (!data || !existsSync(data) || chosen.some((suite) => !known.includes(suite))) {
  if (data && !existsSync(data)) console.error(`There is no folder at ${data}.`);
  console.error(`Usage: node scripts/conformance.mjs <data folder> [${known.join(' | ')}]…`);
  process.exit(2);
}

/**
 * Each tier's name and run options. With a tenant, runs share a container, each in a fresh isolate.
 * @type {SuiteContext['tiers']}
 */
const tiers = [['isolate', { trust: 'semi-trusted' }]];
if (process.env.DOCKER_HOST) tiers.push(['container', { trust: 'untrusted', tenant: 'conformance' }]);
else console.log('skip  the container tier: DOCKER_HOST is not set. Run this through scripts/with-engine.mjs.');

const { createSandbox } = await import('hardwall');
const sandbox = createSandbox();
const count = { passed: 0, failed: 0 };

for (const suite of chosen.length > 0 ? chosen : known) {
  try {
    /** @type {{ default: Suite }} */
    const { default: runSuite } = await import(new URL(`${suite}.mjs`, folder).href);
    for await (const { name, passed, total, needed, failures } of runSuite({ data: resolve(data), sandbox, tiers })) {
      const met = total > 0 && passed >= needed;
      count[met ? 'passed' : 'failed']++;
      console.log(`${met ? 'ok  ' : 'FAIL'}  ${name}: ${passed} of ${total}, ${needed} needed`);
      if (!met) for (const failure of failures) console.log(`        ${failure}`);
    }
  } catch (error) {
    count.failed++;
    console.log(`FAIL  ${suite}: ${asError(error).stack}`);
  }
}

await sandbox.close();
console.log(`${count.passed} passed, ${count.failed} failed`);
process.exitCode = count.failed > 0 ? 1 : 0;
