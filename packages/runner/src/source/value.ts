// Decides which part of a program gives its value when it has no `return`.

import type { AnyNode, ExpressionStatement, Program } from 'acorn';
import { recursive, simple } from 'acorn-walk';
import { declaredNames, isFunction, topLevelFunctions, unexported } from './declarations.js';
import { commonJsExport } from './exports.js';

function isHoisted(node: AnyNode): boolean {
  if (node.type === 'ExportNamedDeclaration' && !node.declaration) return true;
  if (node.type === 'ExportDefaultDeclaration' && node.declaration.type === 'Identifier') return true;
  return ['EmptyStatement', 'FunctionDeclaration', 'ImportDeclaration'].includes(unexported(node).type);
}

/** Returns the expression statements that can be the last thing that a program does. */
export function finalExpressions(node: AnyNode | null | undefined): ExpressionStatement[] {
  switch (node?.type) {
    case 'ExpressionStatement':
      return node.directive === 'use strict' ? [] : [node];
    case 'Program':
    case 'BlockStatement':
      return finalExpressions(node.body.findLast((statement) => !isHoisted(statement)));
    case 'IfStatement':
      return [...finalExpressions(node.consequent), ...finalExpressions(node.alternate)];
    case 'TryStatement':
      return [...finalExpressions(node.block), ...finalExpressions(node.handler?.body)];
    default:
      return [];
  }
}

function onlyDeclares(node: AnyNode): boolean {
  return /Declaration$|^Empty/.test(node.type) || (node.type === 'ExpressionStatement' && node.directive !== undefined);
}

function awaits(node: AnyNode): boolean {
  let found = false;
  recursive(node, undefined, { Function: () => {}, AwaitExpression: () => void (found = true) });
  return found;
}

/**
 * Returns true if the program goes on to await work whose results `fn` does not use. That work is then the purpose of
 * the program, and `fn` is not its entry point.
 */
function isUnusedHelper(tree: Program, fn: AnyNode): boolean {
  const awaited = tree.body.filter((node) => node.start > fn.start && awaits(node)).map(unexported);
  const results = new Set(awaited.flatMap(declaredNames));
  let usesOne = false;
  simple(fn, { Identifier: ({ name }) => void (usesOne ||= results.has(name)) });
  return awaited.length > 0 && !usesOne;
}

/** Finds a statement such as `exports.handler = () => …` in a program that otherwise has only declarations. */
export function soleExportedHandler(tree: Program): AnyNode | undefined {
  const [only, second] = tree.body.filter((node) => !onlyDeclares(node));
  return only && !second && isFunction(commonJsExport(only)?.value) ? only : undefined;
}

/** Returns the top-level functions that are not mentioned anywhere outside their own bodies. */
export function uncalledFunctions(tree: Program): Map<string, AnyNode> {
  const uncalled = topLevelFunctions(tree);
  if (uncalled.size === 0) return uncalled;
  simple(tree, {
    Identifier({ name, start }) {
      const own = uncalled.get(name);
      if (own && (start < own.start || start >= own.end)) uncalled.delete(name);
    },
  });
  return uncalled;
}

/**
 * Returns the name of the function that a program defines and clearly means to have called. That is an uncalled `main`,
 * or else the only uncalled function in a program that has nothing but declarations.
 */
export function entryPoint(tree: Program, uncalled: Map<string, AnyNode>): string | undefined {
  if (finalExpressions(tree).length > 0) return undefined;
  if (uncalled.has('main')) return 'main';
  const [only, second] = uncalled.keys();
  if (only === undefined || second || isUnusedHelper(tree, uncalled.get(only)!)) return undefined;
  const exportsData = tree.body.some(
    (node) =>
      node.type === 'ExportNamedDeclaration' &&
      node.declaration?.type === 'VariableDeclaration' &&
      node.declaration.declarations.some(({ init }) => init !== uncalled.get(only)),
  );
  return tree.body.every(onlyDeclares) && !exportsData ? only : undefined;
}
