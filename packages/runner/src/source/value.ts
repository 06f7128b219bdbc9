// Which part of a program gives its value, when it has no `return`.

import type { AnyNode, ExpressionStatement, Program } from 'acorn';
import { recursive, simple } from 'acorn-walk';
import { declaredNames, isFunction, topLevelFunctions, unexported } from './declarations.js';
import { commonExport } from './exported.js';

function isHoisted(node: AnyNode): boolean {
  if (node.type === 'ExportNamedDeclaration' && !node.declaration) return true;
  if (node.type === 'ExportDefaultDeclaration' && node.declaration.type === 'Identifier') return true;
  return ['EmptyStatement', 'FunctionDeclaration', 'ImportDeclaration'].includes(unexported(node).type);
}

/** The expression statements that can be the last thing that a program does. */
export function tails(node: AnyNode | null | undefined): ExpressionStatement[] {
  switch (node?.type) {
    case 'ExpressionStatement':
      return node.directive === 'use strict' ? [] : [node];
    case 'Program':
    case 'BlockStatement':
      return tails(node.body.findLast((statement) => !isHoisted(statement)));
    case 'IfStatement':
      return [...tails(node.consequent), ...tails(node.alternate)];
    case 'TryStatement':
      return [...tails(node.block), ...tails(node.handler?.body)];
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

/** The program goes on to await work whose result the function does not use, so that work is its point. */
function isLeftOver(tree: Program, fn: AnyNode): boolean {
  const awaited = tree.body.filter((node) => node.start > fn.start && awaits(node)).map(unexported);
  const results = new Set(awaited.flatMap(declaredNames));
  let usesOne = false;
  simple(fn, { Identifier: ({ name }) => void (usesOne ||= results.has(name)) });
  return awaited.length > 0 && !usesOne;
}

/** `exports.handler = () => …`, in a program that otherwise only declares things. */
export function loneHandler(tree: Program): AnyNode | undefined {
  const [only, second] = tree.body.filter((node) => !onlyDeclares(node));
  return only && !second && isFunction(commonExport(only)?.value) ? only : undefined;
}

/** The top-level functions that nothing but themselves mentions. */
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
 * The function that a program defines and plainly means to be called: its only one, its `main`, or the only
 * uncalled one in a program that does nothing but declare things.
 */
export function entryPoint(tree: Program, uncalled: Map<string, AnyNode>): string | undefined {
  if (tails(tree).length > 0) return undefined;
  if (uncalled.has('main')) return 'main';
  const [only, second] = uncalled.keys();
  if (only === undefined || second || isLeftOver(tree, uncalled.get(only)!)) return undefined;
  const exportsData = tree.body.some(
    (node) =>
      node.type === 'ExportNamedDeclaration' &&
      node.declaration?.type === 'VariableDeclaration' &&
      node.declaration.declarations.some(({ init }) => init !== uncalled.get(only)),
  );
  return tree.body.every(onlyDeclares) && !exportsData ? only : undefined;
}
