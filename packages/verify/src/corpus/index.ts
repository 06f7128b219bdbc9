import type { Check } from '../check.js';
import type { PromiseName } from '../promises.js';
import { AMBIENT } from './ambient.js';
import type { Case } from './case.js';
import { DEADLINE } from './deadline.js';
import { FRESH } from './fresh.js';
import { MEMORY } from './memory.js';
import { SIZE } from './size.js';
import { TOOLS } from './tools.js';
import { trial } from './trial.js';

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
    cases.map((one): Check => ({ promise, place, name: one.name, run: (lab) => trial(lab, place, promise, one) })),
  );
}
