import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let serial = 0;

/** Makes each source new, as a model's is. Our runner remembers source that it has parsed, and the peers do not. */
export const unseen = (code) => `/* ${serial++} */ ${code}`;

/** The milliseconds that `runs` calls take, `concurrency` at a time. A wrong answer ends the benchmark. */
export async function time(call, answer, { runs = 1, concurrency = 1 } = {}) {
  const answers = [];
  let begun = 0;
  const lane = async () => {
    while (begun < runs) answers.push(await call(begun++));
  };
  const start = performance.now();
  await Promise.all(Array.from({ length: concurrency }, lane));
  const elapsed = performance.now() - start;
  assert.deepEqual(answers, Array(runs).fill(answer));
  return elapsed;
}

export function summarize(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  const rank = (share) => sorted[Math.ceil(share * sorted.length) - 1];
  return { p50: rank(0.5), p99: rank(0.99) };
}

/**
 * Takes one sample of each contender in turn, so that a busy spell of the machine falls on all alike. A fifth as many
 * rounds again come first, to warm them up. The pause keeps one's background work out of the next one's time, and the
 * order is drawn anew for each round, so that what is left of that work does not always fall on the same one.
 */
export async function interleave(contenders, count, pause = () => sleep(30)) {
  const samples = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = -Math.ceil(count / 5); round < count; round++) {
    for (const waiting = Object.entries(contenders); waiting.length > 0;) {
      const [[name, sample]] = waiting.splice(randomInt(waiting.length), 1);
      await pause();
      const elapsed = await sample();
      if (round >= 0) samples[name].push(elapsed);
    }
  }
  return Object.fromEntries(Object.entries(samples).map(([name, times]) => [name, summarize(times)]));
}

export function valueOf(result) {
  if (result.status !== 'ok') throw new Error(`${result.status}: ${result.error.message}`);
  return result.value;
}
