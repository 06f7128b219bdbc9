import { inspect } from 'node-inspect-extracted';

const isObject = (value: unknown): value is Record<string, unknown> =>
  (typeof value === 'object' && value !== null) || typeof value === 'function';

function cell(value: unknown): string {
  const isLarge = isObject(value) && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, { depth: isLarge ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

const WIDE =
  /[\p{Emoji_Presentation}\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\u{20000}-\u{3fffd}]/u;
const INVISIBLE = /[\p{Mn}\p{Me}\p{Cc}\p{Cf}]/u;

/** Returns the number of terminal columns that the text takes up. */
function width(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let total = 0;
  for (const character of text) total += INVISIBLE.test(character) ? 0 : WIDE.test(character) ? 2 : 1;
  return total;
}

/** Draws the table. Each column is an array of its heading and then its cells, with a hole where a row has no value. */
function draw(columns: string[][]): string {
  const widths = columns.map((column) => column.reduce((most, text) => Math.max(most, width(text)), 0));
  const rule = (left: string, middle: string, right: string): string =>
    left + widths.map((size) => '─'.repeat(size + 2)).join(middle) + right;
  const [heading, ...rows] = columns[0]!.map((_, row) => {
    const cells = columns.map((column, at) => {
      const text = column[row] ?? '';
      return text + ' '.repeat(widths[at]! - width(text));
    });
    return `│ ${cells.join(' │ ')} │`;
  });
  return [rule('┌', '┬', '┐'), heading, rule('├', '┼', '┤'), ...rows, rule('└', '┴', '┘')].join('\n');
}

function drawIteration(columns: Record<string, unknown[]>): string {
  const index = ['(iteration index)', ...Object.values(columns)[0]!.map((_, at) => `${at}`)];
  return draw([index, ...Object.entries(columns).map(([heading, values]) => [heading, ...values.map(cell)])]);
}

/** Returns the text that `console.table` prints. */
export function table(data: object, only: unknown): string {
  if (only !== undefined && !Array.isArray(only)) {
    throw new TypeError('The second argument of console.table must be an array of column names.');
  }
  if (data instanceof Map) return drawIteration({ Key: [...data.keys()], Values: [...data.values()] });
  if (data instanceof Set) return drawIteration({ Values: [...data] });
  if (data instanceof Iterator) return drawIteration({ Values: [...(data as Iterable<unknown>)] });

  const index = ['(index)'];
  const values = ['Values'];
  const named: Record<string, string[]> = Object.create(null);
  for (const [key, item] of Object.entries(data)) {
    const row = index.push(key) - 1;
    if (!only && !isObject(item)) values[row] = cell(item);
    for (const name of only ?? (isObject(item) ? Object.keys(item) : [])) {
      named[name] ??= [`${name}`];
      if (isObject(item) && Object.hasOwn(item, name)) named[name][row] = cell(item[name]);
    }
  }
  return draw([index, ...Object.values(named), ...(values.length > 1 ? [values] : [])]);
}
