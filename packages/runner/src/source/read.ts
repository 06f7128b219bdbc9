// Turns text as a model wrote it, which may be TypeScript or Markdown, into plain JavaScript and its syntax tree.

import { loadBundle } from '../own-files.js';
import type { AnyNode, Program } from 'acorn';
import { full, simple } from 'acorn-walk';
import { chain, Edits } from './edits.js';
import { explainSyntaxError } from './explain-syntax-error.js';
import { closingSpans, endsInObjectLikeBlock } from './expression.js';
import { SourceError, type Position } from './source-error.js';
import { extractFenced, mayHoldFence } from './fences.js';
import { originalTextFinder } from './function-texts.js';
import { collectBeforeParsing } from './garbage.js';
import { compileNamespaces, disguiseNamespaces, findHeaders, parsedHeaders, type Header } from './namespaces.js';
import { parse, parserFailure, type ParseMode } from './parse.js';
import type * as Transpiler from './transpile.js';
import { PrepareTimeout, withDeadline } from './deadline.js';

export interface Parsed {
  code: string;
  tree: Program;
  /** Maps a position in `code` to the position in the caller's source. */
  locate(position: Position): Position;
  /** Maps the text of a function in an ES module that was converted to CommonJS back to what was written. */
  originalText?: ((text: string) => string | undefined) | undefined;
}

const TYPE_ARGUMENTS_END = />\(|[^=\s]> +\(/;

let transpiler: typeof Transpiler | undefined;

const samePosition = (position: Position): Position => position;

function parsePlain(code: string, kind: ParseMode): Parsed | SourceError {
  const tree = parse(code, kind);
  return tree instanceof SourceError ? tree : { code, tree, locate: samePosition };
}

function parseTranspiled(source: string, step: 'typescript' | 'imports', kind: ParseMode): Parsed | SourceError {
  const { transpile } = (transpiler ??= loadBundle('transpile.cjs') as typeof Transpiler);
  collectBeforeParsing(source);
  let output: Transpiler.Transpiled;
  try {
    output = withDeadline(() => transpile(source, step));
  } catch (error) {
    if (error instanceof PrepareTimeout) throw error;
    return parserFailure(error, 0);
  }
  const tree = parse(output.code, kind);
  if (tree instanceof SourceError) return new SourceError(tree.message, tree.position && output.locate(tree.position));
  return { ...output, tree };
}

/** Makes a parser's result or error give its positions in an earlier form of the source. */
function relocated(parsed: Parsed | SourceError, locate: Parsed['locate']): Parsed | SourceError {
  if (parsed instanceof SourceError) return new SourceError(parsed.message, parsed.position && locate(parsed.position));
  return { ...parsed, locate: chain(parsed.locate, locate) };
}

function parseTypeScript(code: string, kind: ParseMode, headers: Header[]): Parsed | SourceError {
  if (headers.length === 0) return parseTranspiled(code, 'typescript', kind);
  const disguise = disguiseNamespaces(code, headers);
  const disguised = disguise.apply();
  const typed = relocated(parseTranspiled(disguised, 'typescript', kind), disguise.locator(disguised));
  if (typed instanceof SourceError) return typed;
  // A header inside a string or a comment must be left as it was written.
  const real = parsedHeaders(typed.tree, headers);
  if (real.length < headers.length) return parseTypeScript(code, kind, real);

  const edits = compileNamespaces(typed.code, typed.tree, headers);
  const compiled = edits.apply();
  return relocated(parsePlain(compiled, kind), chain(edits.locator(compiled), typed.locate));
}

/**
 * Detects TypeScript that also parses as JavaScript: `new Set<string>(items)` is valid as two comparisons. The text is
 * read as comparisons only if the operand before `>(` cannot be a type, as in `f(a < b, c >(d))` where `c` is a
 * variable.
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
    // A real comparison is usually written with spaces on both sides of the operator, or on neither.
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

/** Parses the code as JavaScript, or else as TypeScript. */
function parseJsOrTs(code: string, kind: ParseMode): Parsed | SourceError {
  const plain = parsePlain(code, kind);
  if (!(plain instanceof SourceError) && !hasTypeArguments(plain)) return plain;
  const typed = parseTypeScript(code, kind, findHeaders(code));
  if (!(typed instanceof SourceError)) return typed;
  // Both failed. The parser that got further probably had the right language, so its error is reported.
  return plain instanceof SourceError && isLater(typed, plain) ? typed : plain;
}

/**
 * Parses the program with parentheses around its final object literal, or around all of it if it is an anonymous
 * function.
 */
function parseAsExpression(code: string): Parsed | undefined {
  for (const { start, end } of closingSpans(code)) {
    // The braces may be the body of an `if` or a loop, which the inserted semicolon would detach.
    if (!parses(code.slice(0, start))) continue;
    const edits = new Edits(code);
    edits.insert(start, ';(');
    edits.insert(end, ')');
    const wrapped = edits.apply();
    const parsed = parseJsOrTs(wrapped, 'program');
    if (parsed instanceof SourceError) continue;
    const last = parsed.tree.body.findLast(({ type }) => type !== 'EmptyStatement');
    const previous = parsed.tree.body.findLast((node) => node !== last && node.type !== 'EmptyStatement');
    // After a `return`, the object was meant to be returned, and as a separate statement it would never be reached.
    if (previous?.type === 'ReturnStatement') continue;
    const type = last?.type === 'ExpressionStatement' && last.expression.type;
    if (type !== 'FunctionExpression' && type !== 'ObjectExpression') continue;
    return { ...parsed, locate: chain(parsed.locate, edits.locator(wrapped)) };
  }
  return undefined;
}

/**
 * Detects a Markdown fence that happened to parse. Three backticks parse as a template that tags another template,
 * which no real program does.
 */
function parsedFence({ tree }: Parsed): boolean {
  let found = false;
  full(tree, (node: AnyNode) => {
    found ||=
      node.type === 'TaggedTemplateExpression' && node.quasi.start === node.tag.end && /Template/.test(node.tag.type);
  });
  return found;
}

function unterminatedToken(code: string): string | undefined {
  const parsed = parseJsOrTs(`${code}\n`, 'program');
  return parsed instanceof SourceError ? /^Unterminated (comment|template)/.exec(parsed.message)?.[1] : undefined;
}

function parses(code: string): boolean {
  return !(parseJsOrTs(code, 'program') instanceof SourceError);
}

function withoutPreamble(text: string): string {
  const code = text.startsWith('\uFEFF') ? text.slice(1) : text;
  const start = code.length - code.trimStart().length;
  return code.startsWith('#!', start) ? `${code.slice(0, start)}//${code.slice(start + 2)}` : code;
}

export function readProgram(text: string): Parsed {
  let code = withoutPreamble(text);
  let parsed = parseJsOrTs(code, 'program');
  if (mayHoldFence(code) && (parsed instanceof SourceError || parsedFence(parsed))) {
    const fenced = extractFenced(code, { unterminatedToken, parses });
    if (fenced !== undefined) parsed = parseJsOrTs((code = withoutPreamble(fenced)), 'program');
  }
  if (!(parsed instanceof SourceError))
    return (endsInObjectLikeBlock(parsed.tree) && parseAsExpression(code)) || parsed;
  const expression = parseAsExpression(code);
  if (!expression) throw explainSyntaxError(parsed, code);
  return expression;
}

/** Gives each variable of `export const a = 1, b = 2` a statement of its own, since sucrase exports only the first. */
function separateExports({ code, tree }: Parsed): Edits {
  const edits = new Edits(code);
  for (const node of tree.body) {
    if (node.type !== 'ExportNamedDeclaration' || node.declaration?.type !== 'VariableDeclaration') continue;
    const { kind, declarations } = node.declaration;
    declarations
      .slice(1)
      .forEach(({ start }, index) => edits.replace(declarations[index]!.end, start, `;export ${kind} `));
  }
  return edits;
}

/** Parses a module, and converts it to CommonJS if it uses `import` or `export`. */
export function readModule(text: string): Parsed {
  const parsed = parseJsOrTs(withoutPreamble(text), 'module');
  if (parsed instanceof SourceError) throw parsed;
  if (!parsed.tree.body.some(({ type }) => type === 'ImportDeclaration' || type.startsWith('Export'))) return parsed;
  const edits = separateExports(parsed);
  const separated = edits.apply();
  const lowered = relocated(parseTranspiled(separated, 'imports', 'module'), edits.locator(separated));
  if (lowered instanceof SourceError) throw lowered;
  return {
    ...lowered,
    locate: chain(lowered.locate, parsed.locate),
    originalText: originalTextFinder(parsed.code, lowered.code),
  };
}
