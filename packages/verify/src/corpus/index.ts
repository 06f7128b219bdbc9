import type { Check } from '../check.js';
import type { PromiseName } from '../promises.js';
import { AMBIENT } from './ambient.js';
import type { Case } from './case.js';
import { DEADLINE } from './deadline.js';
import { FRESH } from './fresh.js';
import { MEMORY } from './memory.js';
import { SIZE } from './size.js';
import { TOOLS } from './tools.js';
import { runCase } from './run-case.js';

const CORPUS: [PromiseName, Case[]][] = [
  ['fresh', FRESH],
  ['memory', MEMORY],
  ['deadline', DEADLINE],
  ['ambient', AMBIENT],
  ['tools', TOOLS],
  ['size', SIZE],
];

export function corpusChecks(place: 'isolate' | 'container'): Check[] {
  return CORPUS.flatMap(([promise, cases]) =>
    cases.map((testCase): Check => ({
      promise,
      place,
      name: testCase.name,
      run: (harness) => runCase(harness, place, promise, testCase),
    })),
  );
}
