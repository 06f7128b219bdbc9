// Finds the names that the inner scopes of a program declare.

import type { AnyNode, ObjectExpression, ObjectPattern, Program } from 'acorn';
import { simple } from 'acorn-walk';
import { boundNames, declaredNames, topLevelVariables, unexported } from './declarations.js';

const known = new WeakMap<AnyNode, Set<string>>();

function declaredIn(statements: (AnyNode | null | undefined)[]): string[] {
  return statements.flatMap((node) => (node ? declaredNames(unexported(node)) : []));
}

function variablesOf(body: AnyNode[]): string[] {
  return topLevelVariables({ type: 'Program', body } as Program).flatMap(({ node }) => declaredNames(node));
}

function listNames(node: AnyNode): string[] | undefined {
  switch (node.type) {
    case 'FunctionDeclaration':
    case 'FunctionExpression':
    case 'ArrowFunctionExpression': {
      const variables = node.body.type === 'BlockStatement' ? variablesOf(node.body.body) : [];
      return [...boundNames(node.id ?? null), ...node.params.flatMap(boundNames), ...variables];
    }
    case 'ClassExpression':
      return boundNames(node.id ?? null);
    case 'StaticBlock':
      return [...declaredIn(node.body), ...variablesOf(node.body)];
    case 'BlockStatement':
      return declaredIn(node.body);
    case 'SwitchStatement':
      return declaredIn(node.cases.flatMap(({ consequent }) => consequent));
    case 'ForStatement':
      return declaredIn([node.init]);
    case 'ForInStatement':
    case 'ForOfStatement':
      return declaredIn([node.left]);
    case 'CatchClause':
      return boundNames(node.param ?? null);
    default:
      return undefined;
  }
}

/** Returns the names that a function, block or loop declares, or undefined for a node that is not a scope. */
export function namesInScope(node: AnyNode): Set<string> | undefined {
  const names = known.has(node) ? undefined : listNames(node);
  if (names) known.set(node, new Set(names));
  return known.get(node);
}

/** Returns the offset of each property such as the `a` in `{ a }`, which is both a key and a variable. */
export function shorthandProperties(tree: Program): Set<number> {
  const starts = new Set<number>();
  const note = ({ properties }: ObjectExpression | ObjectPattern): void => {
    for (const property of properties)
      if (property.type === 'Property' && property.shorthand) starts.add(property.start);
  };
  simple(tree, { ObjectExpression: note, ObjectPattern: note });
  return starts;
}
