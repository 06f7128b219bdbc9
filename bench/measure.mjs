import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';

/** @typedef {{ p50: number, p99: number }} Summary */

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let serial = 0;

/**
 * Makes source code unique, as a model's would be. Our runner caches parsed source, which would be unfair to the peers.
 * @param {string} code
 */
export const uniqueSource = (code) => `/* ${serial++} */ ${code}`;

/**
 * Returns the milliseconds that `runs` calls take, `concurrency` at a time. It throws if any gives a wrong answer.
 * @param {(index: number) => Promise<unknown>} call
 * @param {unknown} answer
 * @param {{ runs?: number, concurrency?: number }} options
 */
export async function time(call, answer, { runs = 1, concurrency = 1 } = {}) {
  /** @type {unknown[]} */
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

/**
 * @param {number[]} samples
 * @returns {Summary}
 */
export function summarize(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  /** @param {number} share */
  const rank = (share) => sorted[Math.ceil(share * sorted.length) - 1] ?? NaN;
  return { p50: rank(0.5), p99: rank(0.99) };
}

/**
 * @template T
 * @param {T[]} items
 */
function shuffled(items) {
  const remaining = [...items];
  return items.flatMap(() => remaining.splice(randomInt(remaining.length), 1));
}

/**
 * Takes one sample of each contender per round, so that a busy period on the machine affects them all alike. Warm-up
 * rounds, a fifth of `count`, come first and are not recorded. The pause keeps one contender's background work out of
 * the next one's time, and the order is shuffled each round so that any remaining work does not always hit the same
 * one.
 * @template {string} Name
 * @param {Record<Name, () => Promise<number>>} contenders
 * @param {number} count
 * @param {() => Promise<unknown>} pause
 * @returns {Promise<Record<Name, Summary>>}
 */
export async function interleave(contenders, count, pause = () => sleep(30)) {
  const entries = Object.entries(contenders).map(([name, sample]) => ({
    name,
    sample,
    times: /** @type {number[]} */ ([]),
  }));
  for (let round = -Math.ceil(count / 5); round < count; round++) {
    for (const { sample, times } of shuffled(entries)) {
      await pause();
      const elapsed = await sample();
      if (round >= 0) times.push(elapsed);
    }
  }
  const summaries = Object.fromEntries(entries.map(({ name, times }) => [name, summarize(times)]));
  return /** @type {Record<Name, Summary>} */ (summaries);
}

/** @param {import('hardwall').RunResult} result */
export function valueOf(result) {
  if (result.status !== 'ok') throw new Error(`${result.status}: ${result.error.message}`);
  return result.value;
}
