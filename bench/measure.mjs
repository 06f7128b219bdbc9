import assert from 'node:assert/strict';

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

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
 * Takes one sample of each contender in turn, so that a busy spell of the machine falls on all alike. The first fifth
 * again as many warm them up, and the pause keeps one's background work out of the next one's time.
 */
export async function interleave(contenders, count, pause = () => sleep(30)) {
  const samples = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = -Math.ceil(count / 5); round < count; round++) {
    for (const [name, sample] of Object.entries(contenders)) {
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
