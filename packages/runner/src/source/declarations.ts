// Finds what a program declares at its top level.

import type { AnyNode, Pattern, Program, VariableDeclaration } from 'acorn';
import { recursive } from 'acorn-walk';

export function boundNames(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'AssignmentPattern':
      return boundNames(pattern.left);
    case 'RestElement':
      return boundNames(pattern.argument);
    case 'ArrayPattern':
      return pattern.elements.flatMap(boundNames);
    case 'ObjectPattern':
      return pattern.properties.flatMap((part) => boundNames(part.type === 'Property' ? part.value : part));
    default:
      return [];
  }
}

export function declaredNames(node: AnyNode): string[] {
  if (node.type === 'VariableDeclaration') return node.declarations.flatMap(({ id }) => boundNames(id));
  return (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') && node.id ? [node.id.name] : [];
}

/** Returns the declaration inside an `export` statement. Any other statement is returned unchanged. */
export function unexported(node: AnyNode): AnyNode {
  const exported = node.type === 'ExportNamedDeclaration' || node.type === 'ExportDefaultDeclaration';
  return exported && node.declaration && declaredNames(node.declaration).length > 0 ? node.declaration : node;
}

export function isFunction(node: AnyNode | null | undefined): boolean {
  return node?.type === 'FunctionExpression' || node?.type === 'ArrowFunctionExpression';
}

/** Returns the top-level functions by name, whether they are declared or assigned to a variable. */
export function topLevelFunctions(tree: Program): Map<string, AnyNode> {
  const found = new Map<string, AnyNode>();
  for (const node of tree.body.map(unexported)) {
    if (node.type === 'FunctionDeclaration' && node.id) found.set(node.id.name, node);
    if (node.type !== 'VariableDeclaration') continue;
    for (const { id, init } of node.declarations) {
      if (id.type === 'Identifier' && init && isFunction(init)) found.set(id.name, init);
    }
  }
  return found;
}

export interface Variables {
  node: VariableDeclaration;
  place: 'statement' | 'for' | 'for-each';
}

/**
 * Returns the variables whose scope is the whole program: top-level `let` and `const`, and `var` outside any function.
 */
export function topLevelVariables(tree: Program): Variables[] {
  const top = new Set(tree.body.map(unexported));
  const found: Variables[] = [];
  const note = (node: AnyNode | null | undefined, place: Variables['place']): void => {
    if (node?.type !== 'VariableDeclaration') return;
    if (node.kind === 'var' || (top.has(node) && !node.kind.includes('using'))) found.push({ node, place });
  };
  recursive(tree, undefined, {
    Function: () => {},
    Class: () => {},
    Expression: () => {},
    VariableDeclaration: (node) => note(node, 'statement'),
    ForStatement: (node, state, walk) => {
      note(node.init, 'for');
      walk(node.body, state);
    },
    ForInStatement: (node, state, walk) => {
      note(node.left, 'for-each');
      walk(node.body, state);
    },
    ForOfStatement: (node, state, walk) => {
      note(node.left, 'for-each');
      walk(node.body, state);
    },
  });
  return found;
}
