import { expect, test } from 'vitest';
import { runnerLimits } from '../../src/container/runner-limits.js';

test.for([
  [2, 64],
  [32, 64],
  [64, 96],
  [128, 160],
  [384, 256],
])('on %i cores a runner may have %i threads', ([cores, pids]) => {
  expect(runnerLimits(cores, false)).toEqual({ cpus: 1, pids, openFiles: 64 });
});
