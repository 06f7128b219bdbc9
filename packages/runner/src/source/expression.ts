// A program may end in an object literal or an anonymous function that is meant as its value. A parser reads the first
// as a block, and the second as a syntax error. These functions detect such endings.

import { tokenizer, tokTypes, type Program, type Token } from 'acorn';

export interface Span {
  start: number;
  end: number;
}

/** Detects a final block such as `{ total: n }` or `{ a, b }`, which parses as a label or a comma expression. */
export function endsInObjectLikeBlock({ body }: Program): boolean {
  const last = body.findLast(({ type }) => type !== 'EmptyStatement');
  if (last?.type !== 'BlockStatement' || last.body.length > 1) return false;
  const [only] = last.body;
  if (only?.type !== 'ExpressionStatement') return !only || only.type === 'LabeledStatement';
  return only.expression.type === 'Identifier' || only.expression.type === 'SequenceExpression';
}

/**
 * For a text that ends in a brace, returns the spans that could be an expression: its last pair of braces, and all of
 * it.
 */
export function closingSpans(code: string): Span[] {
  const open: number[] = [];
  let last: Span | undefined;
  try {
    for (const { type, start, end } of tokenizer(code, { ecmaVersion: 'latest' }) as Iterable<Token>) {
      if (type === tokTypes.braceL || type === tokTypes.dollarBraceL) open.push(start);
      if (type === tokTypes.braceR) last = { start: open.pop() ?? 0, end };
      else if (type !== tokTypes.semi) last = undefined;
    }
  } catch {
    return [];
  }
  return last ? [last, { start: 0, end: last.end }] : [];
}
