import type { Check } from '../check.js';
import type { PromiseName } from '../promises.js';
import { AMBIENT } from './ambient.js';
import type { Case } from './case.js';
import { DEADLINE } from './deadline.js';
import { FRESH } from './fresh.js';
import { MEMORY } from './memory.js';
import { NODE_AMBIENT, NODE_DEADLINE, NODE_FRESH, NODE_MEMORY } from './node.js';
import { SIZE } from './size.js';
import { TOOLS } from './tools.js';
import { runCase } from './run-case.js';

const CORPUS: [PromiseName, Case[]][] = [
  ['fresh', [...FRESH, ...NODE_FRESH]],
  ['memory', [...MEMORY, ...NODE_MEMORY]],
  ['deadline', [...DEADLINE, ...NODE_DEADLINE]],
  ['ambient', [...AMBIENT, ...NODE_AMBIENT]],
  ['tools', TOOLS],
  ['size', SIZE],
];

/** The program first uses `process`, which from then on takes part in its logs, its errors and its end. */
function withNode(testCase: Case): Case {
  const { code, options } = testCase;
  return { ...testCase, ...testCase.withNode, code: `process.cwd(); ${code}`, options: { ...options, node: true } };
}

export function corpusChecks(place: 'isolate' | 'container'): Check[] {
  return CORPUS.flatMap(([promise, cases]) =>
    cases.map((testCase): Check => ({
      promise,
      place,
      name: testCase.name,
      inPod: true,
      async run(harness): Promise<string> {
        const measured = await runCase(harness, place, promise, testCase);
        // The option changes only what is inside the isolate, which is the same on both tiers.
        if (place === 'container' || testCase.options?.node || testCase.once) return measured;
        await runCase(harness, place, promise, withNode(testCase)).catch((error: Error) => {
          error.message = `with node: true, ${error.message}`;
          throw error;
        });
        return measured;
      },
    })),
  );
}
