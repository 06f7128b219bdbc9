export const NAMES = {
  hardwall: 'Hardwall',
  floor: 'floor',
  bare: 'bare isolated-vm',
  tanstack: 'TanStack',
  run: '`run`',
  docker: '`docker run`',
};

export const figure = (number) =>
  number >= 100 ? Math.round(number).toLocaleString('en-US') : number.toPrecision(number >= 10 ? 3 : 2);
const both = ({ p50, p99 }) => `${figure(p50)} (${figure(p99)})`;
const verdict = (met) => (met ? 'met' : '**missed**');

function table(head, rows) {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function comparisonTable(rows) {
  const names = Object.keys(rows[0].times);
  const cells = rows.map(({ title, times, target: [peer, share] }) => {
    const ratio = times.hardwall.p50 / times[peer].p50;
    // Rounded against us.
    const shown = (value) => (value < 0.1 ? `1/${Math.floor(1 / value)}` : `${value.toFixed(2)} ×`);
    const goal = `${shown(share)}, ${verdict(ratio <= share)}`;
    return [
      title,
      ...names.map((name) => (times[name] ? both(times[name]) : '')),
      `${shown(ratio)} ${NAMES[peer]}`,
      goal,
    ];
  });
  return table(['Work', ...names.map((name) => NAMES[name]), 'Ratio', 'Target'], cells);
}

export function programTable(times) {
  return table(
    ['Work', 'Hardwall'],
    Object.entries(times).map(([title, time]) => [title, both(time)]),
  );
}

export function memoryTable(rows) {
  return table(
    ['At rest', 'MiB', 'Target'],
    rows.map(({ title, mib, target }) => [title, figure(mib), `${target}, ${verdict(mib <= target)}`]),
  );
}

export function growthTable(rows) {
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
