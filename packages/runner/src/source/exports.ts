// Analyses a program's exports. A program often both calls a function and exports it, and a function that it has
// already called must not be called a second time to get the result.

import type { AnyNode, AssignmentExpression, CallExpression, Program } from 'acorn';
import { simple } from 'acorn-walk';
import { isFunction, unexported } from './declarations.js';

/** Returns the functions that top-level statements call or pass to a call, directly or through other such functions. */
export function usedFunctions(tree: Program, functions: Map<string, AnyNode>): Set<string> {
  const used = new Set<string>();
  const note = (node: AnyNode): void => {
    if (node.type === 'Identifier' && functions.has(node.name)) used.add(node.name);
  };
  const search = (node: AnyNode): void =>
    simple(node, {
      CallExpression: (call) => (onlyInspects(call) ? [] : [call.callee, ...call.arguments]).forEach(note),
    });

  for (const node of tree.body.map(unexported)) {
    if (node.type === 'VariableDeclaration') {
      for (const { init } of node.declarations) if (init && !isFunction(init)) search(init);
    } else if (node.type !== 'FunctionDeclaration') {
      search(node);
    }
  }
  for (const name of used) search(functions.get(name)!);
  return used;
}

/** Detects calls such as `console.log(f)` and `Object.assign(f, …)`, which take a function without calling it. */
function onlyInspects({ callee }: CallExpression): boolean {
  return callee.type === 'MemberExpression' && (isNamed(callee.object, 'console') || isNamed(callee.object, 'Object'));
}

function isMember(node: AnyNode, object: string, property: string): boolean {
  if (node.type !== 'MemberExpression' || node.computed) return false;
  return isNamed(node.object, object) && isNamed(node.property, property);
}

function isNamed(node: AnyNode, name: string): boolean {
  return node.type === 'Identifier' && node.name === name;
}

/**
 * Returns the assignment that a statement consists of, even inside a check like `if (typeof module !== 'undefined')`.
 */
function assignmentIn(node: AnyNode): AssignmentExpression | undefined {
  if (node.type === 'IfStatement' && !node.alternate) return assignmentIn(node.consequent);
  if (node.type === 'BlockStatement' && node.body.length === 1) return assignmentIn(node.body[0]!);
  const isAssignment = node.type === 'ExpressionStatement' && node.expression.type === 'AssignmentExpression';
  return isAssignment ? (node.expression as AssignmentExpression) : undefined;
}

/**
 * Returns the value that a statement exports through CommonJS. `whole` is true for `module.exports = …`, and false for
 * `exports.name = …`.
 */
export function commonJsExport(node: AnyNode): { value: AnyNode; whole: boolean } | undefined {
  const { left, right } = assignmentIn(node) ?? {};
  if (!right || left?.type !== 'MemberExpression') return undefined;
  if (isMember(left, 'module', 'exports')) return { value: right, whole: true };
  const named = isNamed(left.object, 'exports') || isMember(left.object, 'module', 'exports');
  return named ? { value: right, whole: false } : undefined;
}

/** Returns whether a statement only exports top-level functions, as `export { f, g }` would. */
export function exportsOnlyFunctions(node: AnyNode, functions: Map<string, AnyNode>): boolean {
  const { value, whole } = commonJsExport(node) ?? {};
  const known = (part: AnyNode): boolean => part.type === 'Identifier' && functions.has(part.name);
  if (!value) return false;
  if (!whole) return known(value);
  return value.type === 'ObjectExpression' && value.properties.every((p) => p.type === 'Property' && known(p.value));
}
