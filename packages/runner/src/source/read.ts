// From text as a model wrote it to plain JavaScript and its syntax tree.

import type { AnyNode, Program } from 'acorn';
import { full, simple } from 'acorn-walk';
import { chain, Edits } from './edits.js';
import { explain } from './explain.js';
import { closingSpans, endsInObjectLikeBlock } from './expression.js';
import { SourceError, type Position } from './failure.js';
import { extractFenced, mayHoldFence } from './fences.js';
import { parse, parserFailure, type Kind } from './parse.js';
import type * as Transpiler from './transpile.js';
import { PrepareTimeout, watched } from './watchdog.js';

export interface Parsed {
  code: string;
  tree: Program;
  /** From a position in `code` to one in the caller's text. */
  locate(position: Position): Position;
}

const TYPE_ARGUMENTS_END = />\(|[^=\s]> +\(/;

const unmoved = (position: Position): Position => position;

function parsePlain(code: string, kind: Kind): Parsed | SourceError {
  const tree = parse(code, kind);
  return tree instanceof SourceError ? tree : { code, tree, locate: unmoved };
}

function parseTranspiled(source: string, step: 'typescript' | 'imports', kind: Kind): Parsed | SourceError {
  const { createRequire } = process.getBuiltinModule('node:module');
  const { transpile } = createRequire(__filename)('./transpile.cjs') as typeof Transpiler;
  let output: Transpiler.Transpiled;
  try {
    output = watched(() => transpile(source, step));
  } catch (error) {
    if (error instanceof PrepareTimeout) throw error;
    return parserFailure(error, 0);
  }
  const tree = parse(output.code, kind);
  if (tree instanceof SourceError) return new SourceError(tree.message, tree.position && output.locate(tree.position));
  return { ...output, tree };
}

/**
 * `new Set<string>(items)` is also JavaScript: two comparisons. It is taken for that only when the operand before
 * `>(` is something that a type cannot be, as in `f(a < b, c >(d))` with `c` a variable.
 */
function hasTypeArguments({ code, tree }: Parsed): boolean {
  if (!TYPE_ARGUMENTS_END.test(code)) return false;
  const variables = new Set<string>();
  const classes = new Set<string>();
  const operands: AnyNode[] = [];
  const unionTails = new Set<number>();
  simple(tree, { Pattern: (node) => node.type === 'Identifier' && variables.add(node.name) });
  full(tree, (node: AnyNode) => {
    if (node.type === 'ClassDeclaration' && node.id) classes.add(node.id.name);
    if (node.type === 'BinaryExpression' && node.operator === '|') unionTails.add(node.right.start);
    if (node.type !== 'BinaryExpression' || !['>', '>>', '>>>'].includes(node.operator)) return;
    // People space a comparison on both sides or on neither.
    const between = code.slice(node.left.end, node.right.start + 1);
    if (between.includes('>(') || /^>+ +\(/.test(between)) operands.push(node.left);
  });
  return operands.some((operand) => {
    if (operand.type === 'Identifier') return !variables.has(operand.name) || classes.has(operand.name);
    if (operand.type === 'BinaryExpression') return operand.operator === '<';
    if (operand.type === 'Literal') return typeof operand.value !== 'number' || unionTails.has(operand.start);
    return operand.type === 'ObjectExpression';
  });
}

function isLater(a: SourceError, b: SourceError): boolean {
  if (!a.position || !b.position) return false;
  return (a.position.line - b.position.line || a.position.column - b.position.column) > 0;
}

function parseEither(code: string, kind: Kind): Parsed | SourceError {
  const plain = parsePlain(code, kind);
  if (!(plain instanceof SourceError) && !hasTypeArguments(plain)) return plain;
  const typed = parseTranspiled(code, 'typescript', kind);
  if (!(typed instanceof SourceError)) return typed;
  // The parser that got further has the language right.
  return plain instanceof SourceError && isLater(typed, plain) ? typed : plain;
}

/** The program with parentheses around the object that it ends in, or the nameless function that it is. */
function parseAsExpression(code: string): Parsed | undefined {
  for (const { start, end } of closingSpans(code)) {
    const edits = new Edits(code);
    edits.insert(start, ';(');
    edits.insert(end, ')');
    const wrapped = edits.apply();
    const parsed = parseEither(wrapped, 'program');
    // The braces may be the body of an `if` or a loop, which our semicolon would cut off.
    if (parsed instanceof SourceError || parseEither(code.slice(0, start), 'program') instanceof SourceError) continue;
    const last = parsed.tree.body.findLast(({ type }) => type !== 'EmptyStatement');
    const previous = parsed.tree.body.findLast((node) => node !== last && node.type !== 'EmptyStatement');
    // It was meant to be returned, and as a statement of its own it would never be reached.
    if (previous?.type === 'ReturnStatement') continue;
    const type = last?.type === 'ExpressionStatement' && last.expression.type;
    if (type !== 'FunctionExpression' && type !== 'ObjectExpression') continue;
    return { ...parsed, locate: chain(parsed.locate, edits.locator(wrapped)) };
  }
  return undefined;
}

/** Three backticks parse as an empty template that tags another, which no real program does. */
function parsedFence({ tree }: Parsed): boolean {
  let found = false;
  full(tree, (node: AnyNode) => {
    found ||=
      node.type === 'TaggedTemplateExpression' && node.quasi.start === node.tag.end && /Template/.test(node.tag.type);
  });
  return found;
}

function unclosed(code: string): string | undefined {
  const parsed = parseEither(`${code}\n`, 'program');
  return parsed instanceof SourceError ? /^Unterminated (comment|template)/.exec(parsed.message)?.[1] : undefined;
}

function withoutPreamble(text: string): string {
  const code = text.startsWith('\uFEFF') ? text.slice(1) : text;
  const start = code.length - code.trimStart().length;
  return code.startsWith('#!', start) ? `${code.slice(0, start)}//${code.slice(start + 2)}` : code;
}

export function readProgram(text: string): Parsed {
  let code = withoutPreamble(text);
  let parsed = parseEither(code, 'program');
  if (mayHoldFence(code) && (parsed instanceof SourceError || parsedFence(parsed))) {
    const fenced = extractFenced(code, unclosed);
    if (fenced !== undefined) parsed = parseEither((code = withoutPreamble(fenced)), 'program');
  }
  if (!(parsed instanceof SourceError))
    return (endsInObjectLikeBlock(parsed.tree) && parseAsExpression(code)) || parsed;
  const expression = parseAsExpression(code);
  if (!expression) throw explain(parsed, code);
  return expression;
}

/** Gives CommonJS. */
export function readModule(text: string): Parsed {
  const parsed = parseEither(withoutPreamble(text), 'module');
  if (parsed instanceof SourceError) throw parsed;
  if (!parsed.tree.body.some(({ type }) => type === 'ImportDeclaration' || type.startsWith('Export'))) return parsed;
  const lowered = parseTranspiled(parsed.code, 'imports', 'module');
  if (lowered instanceof SourceError) throw lowered;
  return { ...lowered, locate: (position) => parsed.locate(lowered.locate(position)) };
}
