/** @import { Summary } from './measure.mjs' */

/**
 * @typedef {object} ComparisonRow
 * @property {string} title
 * @property {Record<string, Summary>} times The times of each contender, by its name.
 * @property {[peer: string, share: number]} target The most that our median may be, as a share of that peer's.
 */

/** @typedef {{ ms: number, text: string }} Target The most that a median may be, and how to say so. */
/** @typedef {{ n: number, ms: number, mib: number, workerMib?: number }} GrowthSample */

/** @type {Record<string, string>} */
export const NAMES = {
  hardwall: 'Hardwall',
  floor: 'floor',
  'floor inline': 'floor, one thread',
  bare: 'bare isolated-vm',
  tanstack: 'TanStack',
  run: '`run`',
  docker: '`docker run`',
  ipykernel: 'ipykernel',
  bubblewrap: 'bubblewrap',
  node: '`node -e 0`',
};

/** @param {number} number */
export const figure = (number) =>
  number >= 100 ? Math.round(number).toLocaleString('en-US') : number.toPrecision(number >= 10 ? 3 : 2);
/** @param {Summary} summary */
const formatSummary = ({ p50, p99 }) => `${figure(p50)} (${figure(p99)})`;
/** @param {boolean} met */
const verdict = (met) => (met ? 'met' : '**missed**');

/**
 * @param {unknown[]} head
 * @param {unknown[][]} rows
 */
function table(head, rows) {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** @param {ComparisonRow[]} rows */
export function comparisonTable(rows) {
  const names = Object.keys(rows[0]?.times ?? {});
  const cells = rows.map(({ title, times, target: [peer, share] }) => {
    const ratio = (times.hardwall?.p50 ?? NaN) / (times[peer]?.p50 ?? NaN);
    // A fraction is rounded so that it never flatters Hardwall.
    const shown = (/** @type {number} */ value) =>
      value < 0.1 ? `1/${Math.floor(1 / value)}` : `${value.toFixed(2)} ×`;
    const goal = `${shown(share)}, ${verdict(ratio <= share)}`;
    return [
      title,
      ...names.map((name) => (times[name] ? formatSummary(times[name]) : '')),
      `${shown(ratio)} ${NAMES[peer]}`,
      goal,
    ];
  });
  return table(['Work', ...names.map((name) => NAMES[name]), 'Ratio', 'Target'], cells);
}

/**
 * @param {Record<string, Summary>} times
 * @param {Record<string, Target>} targets
 */
export function programTable(times, targets = {}) {
  /** @type {(target: Target | undefined, time: Summary) => string} */
  const judged = (target, { p50 }) => (target ? `${target.text}, ${verdict(p50 <= target.ms)}` : '');
  return table(
    ['Work', 'Hardwall', 'Target'],
    Object.entries(times).map(([title, time]) => [title, formatSummary(time), judged(targets[title], time)]),
  );
}

/** @param {{ title: string, mib: number, target: number }[]} rows */
export function memoryTable(rows) {
  return table(
    ['At rest', 'MiB', 'Target'],
    rows.map(({ title, mib, target }) => [title, figure(mib), `${target}, ${verdict(mib <= target)}`]),
  );
}

/** @param {{ title: string, usual: GrowthSample, tenfold: GrowthSample }[]} rows */
export function growthTable(rows) {
  /** @param {GrowthSample} sample */
  const cell = ({ n, ms, mib, workerMib }) =>
    `${n.toLocaleString('en-US')}: ${figure(ms)} ms, +${Math.round(mib)} MiB` +
    (workerMib ? `, worker ${Math.round(workerMib)} MiB` : '');
  const cells = rows.map(({ title, usual, tenfold }) => [
    title,
    cell(usual),
    cell(tenfold),
    `${(tenfold.ms / usual.ms).toFixed(1)} ×`,
  ]);
  return table(['Work', 'Usual', 'Ten times', 'Time grew'], cells);
}
