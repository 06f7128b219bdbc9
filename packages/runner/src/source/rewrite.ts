// Turns a parsed program into the body of a function that reports its value and its exports to the guest core's hooks,
// which are in the guest's `core/execution.ts`.

import { HOOKS, INSERTIONS } from '@hardwall/protocol/bridge';
import type { AnyNode, ExportDefaultDeclaration, Identifier, ImportDeclaration, Literal, Program } from 'acorn';
import { simple } from 'acorn-walk';
import { declaredNames, isFunction, topLevelFunctions, unexported } from './declarations.js';
import { lineStarts, type Edits } from './edits.js';
import { commonJsExport, exportsOnlyFunctions, usedFunctions } from './exports.js';
import { declareGlobal, globalizeDeclarations } from './context-globals.js';
import type { Parsed } from './read.js';
import { entryPoint, soleExportedHandler, finalExpressions, uncalledFunctions } from './value.js';

/** The code that goes before and after the edited source. Each is a single line. */
export interface WrapperCode {
  prologue: string;
  epilogue: string;
}

/** Throwing one of these expressions gives no stack, so a hook is inserted that records the position. */
const THROWN_WITHOUT_STACK = new Set([
  'Literal',
  'TemplateLiteral',
  'ObjectExpression',
  'ArrayExpression',
  'BinaryExpression',
]);

/** Returns a string literal for the text, in which V8 sees no line break. */
export function quote(text: string): string {
  return JSON.stringify(text).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
}

function nameOf(node: Identifier | Literal): string {
  return node.type === 'Identifier' ? node.name : String(node.value);
}

export function rewriteDynamicImports({ code, tree }: Parsed, edits: Edits): void {
  if (!code.includes('import')) return;
  simple(tree, {
    ImportExpression: ({ start }) => edits.insert(start, INSERTIONS.import),
    MetaProperty: ({ meta, start }) => meta.name === 'import' && edits.insert(start, INSERTIONS.import),
  });
}

export function isStrict(tree: Program): boolean {
  return tree.body.some((node) => node.type === 'ExpressionStatement' && node.directive === 'use strict');
}

class ProgramRewriter {
  readonly #parsed: Parsed;
  readonly #edits: Edits;
  readonly #inContext: boolean;
  readonly #functions: Map<string, AnyNode>;
  #used: Set<string> | undefined;
  readonly #exports: string[] = [];
  #prologue = '';
  #main: string | undefined;
  #hasDefault = false;
  #lineStarts: number[] | undefined;
  #line = 1;
  #reexports = 0;

  constructor(parsed: Parsed, edits: Edits, inContext: boolean) {
    this.#parsed = parsed;
    this.#edits = edits;
    this.#inContext = inContext;
    this.#functions = topLevelFunctions(parsed.tree);
  }

  rewrite(): WrapperCode {
    const { code, tree } = this.#parsed;
    if (this.#inContext) this.#prologue += globalizeDeclarations(tree, this.#edits);
    for (const node of tree.body) this.#moduleSyntax(node);
    if (!this.#hasDefault) this.#lastExpression();
    rewriteDynamicImports(this.#parsed, this.#edits);
    if (code.includes('throw')) this.#thrownLiterals();

    const main = this.#main ? `${HOOKS}.main=${this.#main};` : '';
    return { prologue: this.#prologue, epilogue: `${main}${HOOKS}.end({${this.#exports.join(',')}})` };
  }

  #lastExpression(): void {
    const tree = this.#withoutCommonJsExports();
    // In a context, a program may define a function only for later runs to use, so none is called automatically.
    const functions = this.#inContext ? new Map() : this.#functions;
    if (!this.#inContext) this.#main = entryPoint(tree, uncalledFunctions(tree));
    const handler = this.#inContext ? undefined : soleExportedHandler(tree);
    for (const statement of finalExpressions(tree)) {
      const { expression } = statement;
      const isHandler = statement === handler;
      const called =
        isHandler || isFunction(expression) || (expression.type === 'Identifier' && functions.has(expression.name));
      const hook = called ? 'main' : expression.type === 'AssignmentExpression' ? 'assigned' : 'value';
      this.#edits.wrap(statement.start, statement, `${HOOKS}.${hook}=(`);
    }
  }

  /** Returns the program without the statements that only export its functions, since those do not decide its value. */
  #withoutCommonJsExports(): Program {
    const { code, tree } = this.#parsed;
    if (!code.includes('exports')) return tree;
    const body = tree.body.filter((node) => {
      const { value, whole } = commonJsExport(node) ?? {};
      if (!whole || value?.type !== 'Identifier' || !this.#isUsed(value.name))
        return !exportsOnlyFunctions(node, this.#functions);
      this.#prologue += `${HOOKS}.called=true;`;
      return false;
    });
    return { ...tree, body };
  }

  /**
   * Returns whether the program calls this function itself, in which case it must not be called again as the export.
   */
  #isUsed(name: string): boolean {
    return (this.#used ??= usedFunctions(this.#parsed.tree, this.#functions)).has(name);
  }

  #thrownLiterals(): void {
    simple(this.#parsed.tree, {
      ThrowStatement: (node) => {
        if (THROWN_WITHOUT_STACK.has(node.argument.type))
          this.#edits.insert(node.start + 'throw'.length, INSERTIONS.thrown);
      },
    });
  }

  #moduleSyntax(node: AnyNode): void {
    if (node.type === 'ExportDefaultDeclaration') return this.#defaultExport(node);
    if (node.type === 'ExportNamedDeclaration' && node.declaration) {
      for (const name of declaredNames(node.declaration)) this.#export(name, name);
      return this.#edits.replace(node.start, node.declaration.start, ';');
    }

    if (node.type === 'ImportDeclaration') {
      this.#import(node);
    } else if (node.type === 'ExportAllDeclaration') {
      const namespace = this.#reexport(node, node.source, '*');
      if (node.exported) this.#export(nameOf(node.exported), namespace);
      else this.#exports.push(`...${namespace}`);
    } else if (node.type === 'ExportNamedDeclaration') {
      for (const { local, exported } of node.specifiers) {
        this.#export(nameOf(exported), node.source ? this.#reexport(node, node.source, nameOf(local)) : nameOf(local));
      }
    } else {
      return;
    }
    this.#edits.replace(node.start, node.end, ';');
  }

  #export(name: string, local: string): void {
    if (name !== 'default') return void this.#exports.push(`[${quote(name)}]:${local}`);
    if (this.#isUsed(local)) return;
    this.#hasDefault = true;
    this.#main = local;
  }

  #defaultExport(node: ExportDefaultDeclaration): void {
    const declaration = unexported(node);
    const [name] = declaredNames(declaration);
    if (name !== undefined) {
      this.#export('default', name);
      return this.#edits.replace(node.start, declaration.start, ';');
    }
    if (node.declaration.type === 'Identifier' && this.#isUsed(node.declaration.name)) {
      return this.#edits.replace(node.start, node.end, ';');
    }
    const keywordsEnd = this.#parsed.code.indexOf('default', node.start) + 'default'.length;
    this.#hasDefault = true;
    this.#edits.replace(node.start, keywordsEnd);
    this.#edits.wrap(keywordsEnd, node, `${HOOKS}.main=(`);
  }

  #import(node: ImportDeclaration): void {
    if (node.specifiers.length === 0) this.#reexport(node, node.source, '*');
    for (const specifier of node.specifiers) {
      const local = specifier.local.name;
      const whole = specifier.type === 'ImportNamespaceSpecifier' ? '*' : 'default';
      this.#prologue += this.#inContext ? declareGlobal(local) : `var ${local};`;
      this.#link(node, node.source, specifier.type === 'ImportSpecifier' ? nameOf(specifier.imported) : whole, local);
    }
  }

  #reexport(node: AnyNode, source: Literal, name: string): string {
    const local = `${HOOKS}${this.#reexports++}`;
    this.#prologue += `var ${local};`;
    this.#link(node, source, name, local);
    return local;
  }

  #link(node: AnyNode, source: Literal, name: string, local: string): void {
    const starts = (this.#lineStarts ??= lineStarts(this.#parsed.code));
    while ((starts[this.#line] ?? Infinity) <= node.start) this.#line++;
    const args = [this.#line, quote(nameOf(source)), quote(name), quote(local), `${HOOKS}$=>${local}=${HOOKS}$`];
    this.#prologue += `${HOOKS}.link(${args.join(',')});`;
  }
}

export function rewriteProgram(parsed: Parsed, edits: Edits, inContext: boolean): WrapperCode {
  return new ProgramRewriter(parsed, edits, inContext).rewrite();
}
