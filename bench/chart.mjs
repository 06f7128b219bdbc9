import { figure, NAMES } from './report.mjs';

/** @import { ComparisonRow } from './report.mjs' */

const WIDTH = 720;
const LABEL = 130;
const BAR = 18;

/** @type {(x: number, y: number, words: string, more?: string) => string} */
const text = (x, y, words, more = '') => `<text x="${x}" y="${y}"${more}>${words.replaceAll('`', '')}</text>`;

/**
 * Draws an SVG chart with one group of bars for each row, scaled to that group's slowest median.
 * @param {ComparisonRow[]} rows
 */
export function chart(rows) {
  const parts = [];
  let y = 8;
  for (const { title, times } of rows) {
    parts.push(text(10, (y += BAR), title, ' font-weight="bold"'));
    y += 8;
    const slowest = Math.max(...Object.values(times).map(({ p50 }) => p50));
    for (const [name, { p50 }] of Object.entries(times)) {
      const length = Math.max(2, Math.round(((WIDTH - LABEL - 90) * p50) / slowest));
      const fill = name === 'hardwall' ? '#c2410c' : '#94a3b8';
      parts.push(
        text(10, y + 12, NAMES[name] ?? name),
        `<rect x="${LABEL}" y="${y}" width="${length}" height="${BAR - 4}" fill="${fill}"/>`,
      );
      parts.push(text(LABEL + length + 6, y + 12, `${figure(p50)} ms`));
      y += BAR;
    }
  }
  const size = `width="${WIDTH}" height="${y + 10}"`;
  const head = `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13">`;
  return [head, `<rect ${size} fill="white"/>`, ...parts, '</svg>\n'].join('\n');
}
