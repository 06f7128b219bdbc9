import { builtin } from '../builtin.js';

export interface AssertionOptions {
  message?: unknown;
  actual?: unknown;
  expected?: unknown;
  operator?: string;
}

/** Two values are shown on one line up to this many characters. */
const SHORT_VALUES = 12;
/** The time that a diff takes is the product of the lengths, so larger differences are shown whole. */
const MAX_DIFF_CELLS = 250_000;
/** How many unchanged lines are kept on each side of a change. */
const CONTEXT_LINES = 5;

const HEADINGS: Record<string, string> = {
  strictEqual: 'Expected values to be strictly equal:',
  deepStrictEqual: 'Expected values to be strictly deep-equal:',
  partialDeepStrictEqual: 'Expected values to be partially and strictly deep-equal:',
  notStrictEqual: 'Expected "actual" to be strictly unequal to:',
  notDeepStrictEqual: 'Expected "actual" not to be strictly deep-equal to:',
  notDeepEqual: 'Expected "actual" not to be loosely deep-equal to:',
};

export function show(value: unknown): string {
  const options = { compact: false, depth: 1000, maxArrayLength: Infinity, sorted: true, getters: true };
  return builtin('util').inspect(value, options);
}

/** Marks the lines that only `a` has with `+`, and those that only `b` has with `-`. */
function markLines(a: string[], b: string[]): string[] {
  // A line gains a comma when another follows it, which is not a change.
  const same = (i: number, j: number): boolean =>
    i < a.length && j < b.length && (a[i] === b[j] || a[i] === `${b[j]},` || `${a[i]},` === b[j]);
  const width = b.length + 1;
  const common = new Uint16Array(a.length * b.length > MAX_DIFF_CELLS ? 0 : (a.length + 1) * width);
  const inCommon = (i: number, j: number): number => common[i * width + j] ?? 0;
  for (let i = a.length - 1; common.length > 0 && i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--)
      common[i * width + j] = same(i, j)
        ? inCommon(i + 1, j + 1) + 1
        : Math.max(inCommon(i + 1, j), inCommon(i, j + 1));
  }
  const lines = [];
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    if (same(i, j)) lines.push(`  ${[a[i++]!, b[j++]!].sort().at(-1)}`);
    else if (j === b.length || (i < a.length && inCommon(i + 1, j) >= inCommon(i, j + 1))) lines.push(`+ ${a[i++]}`);
    else lines.push(`- ${b[j++]}`);
  }
  return lines;
}

function difference(actual: string, expected: string): string {
  const lines = markLines(actual.split('\n'), expected.split('\n'));
  const isNearChange = (at: number): boolean =>
    lines.slice(Math.max(at - CONTEXT_LINES, 0), at + CONTEXT_LINES + 1).some((line) => line[0] !== ' ');
  const kept = lines.flatMap((line, at) => (isNearChange(at) ? line : at === 0 || isNearChange(at - 1) ? '...' : []));
  return `+ actual - expected\n\n${kept.join('\n')}\n`;
}

function describe({ actual, expected, operator = '' }: AssertionOptions): string {
  const [a, b, heading] = [show(actual), show(expected), HEADINGS[operator]];
  if (operator === 'deepEqual')
    return `Expected values to be loosely deep-equal:\n\n${a}\n\nshould loosely deep-equal\n\n${b}`;
  if (!heading) return `${a} ${operator} ${b}`;
  if (operator.startsWith('not')) return `${heading}${a.length > 5 ? '\n\n' : ' '}${a}`;
  if (a === b) return `Values have same structure but are not reference-equal:\n\n${a}\n`;
  const isShort = (a + b).replaceAll("'", '').length <= SHORT_VALUES && !(a + b).includes('\n');
  return isShort ? `${heading}\n\n${a} !== ${b}\n` : `${heading}\n${difference(a, b)}`;
}

export class AssertionError extends Error {
  override name = 'AssertionError';
  readonly code = 'ERR_ASSERTION';
  generatedMessage: boolean;
  readonly actual: unknown;
  readonly expected: unknown;
  readonly operator: string | undefined;

  constructor(options: AssertionOptions) {
    super(options.message == null ? describe(options) : String(options.message));
    this.generatedMessage = options.message == null;
    this.actual = options.actual;
    this.expected = options.expected;
    this.operator = options.operator;
  }
}

/** Throws the caller's own error or message, or else the wording given here, or else one made from the values. */
export function failAssertion(options: AssertionOptions, wording?: string): never {
  if (options.message instanceof Error) throw options.message;
  const error = new AssertionError({ ...options, message: options.message ?? wording });
  error.generatedMessage = options.message == null;
  throw error;
}
