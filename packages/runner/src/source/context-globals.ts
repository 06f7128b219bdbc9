// In a context, top-level declarations are rewritten as assignments to globals. They then outlast the run, and a later
// run can declare the same names again.

import { HOOKS, INSERTIONS } from '@hardwall/protocol/bridge';
import type { Program } from 'acorn';
import { declaredNames, topLevelVariables, unexported } from './declarations.js';
import type { Edits } from './edits.js';

export function declareGlobal(name: string): string {
  return `${HOOKS}.declare(${JSON.stringify(name)});`;
}

/** Rewrites the declarations, and returns the code that must run before the program. */
export function globalizeDeclarations(tree: Program, edits: Edits): string {
  let prologue = '';
  for (const node of tree.body.map(unexported)) {
    if (node.type === 'FunctionDeclaration' && node.id) {
      // The function is renamed. Otherwise its name would be a local variable, which a later run could not replace.
      edits.insert(node.id.start, INSERTIONS.hoisted);
      prologue += `${HOOKS}.hoist(${JSON.stringify(node.id.name)},${HOOKS}_${node.id.name});`;
    } else if (node.type === 'ClassDeclaration' && node.id) {
      prologue += declareGlobal(node.id.name);
      edits.insert(node.start, `${node.id.name}=`);
      edits.insert(node.end, ';');
    }
  }

  for (const { node, place } of topLevelVariables(tree)) {
    prologue += declaredNames(node).map(declareGlobal).join('');
    edits.replace(node.start, node.start + node.kind.length);
    if (place === 'for-each') continue;
    for (const { init, end } of node.declarations) if (!init && node.kind !== 'var') edits.insert(end, '=void 0');
    if (place === 'statement') {
      edits.wrap(node.start, node, 'void(');
    } else {
      edits.insert(node.start, '(');
      edits.insert(node.end, ')');
    }
  }
  return prologue;
}
