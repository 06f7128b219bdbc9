// An object or a nameless function is a value to a reader, but a block or a mistake to a parser.

import { tokenizer, tokTypes, type Program, type Token } from 'acorn';

export interface Span {
  start: number;
  end: number;
}

/** `{ total: n }` and `{ a, b }` parse, as a label or a sequence in a block. */
export function endsInObjectLikeBlock({ body }: Program): boolean {
  const last = body.findLast(({ type }) => type !== 'EmptyStatement');
  if (last?.type !== 'BlockStatement' || last.body.length > 1) return false;
  const [only] = last.body;
  if (only?.type !== 'ExpressionStatement') return !only || only.type === 'LabeledStatement';
  return only.expression.type === 'Identifier' || only.expression.type === 'SequenceExpression';
}

/** Where an expression could be, in a text that ends in a brace: its last pair of braces, or all of it. */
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
