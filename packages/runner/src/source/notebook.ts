// In a context, top-level declarations become assignments to globals, so that they last and can be made again.

import { HOOKS } from '@hardwall/protocol/bridge';
import type { Program } from 'acorn';
import { declaredNames, topLevelVariables, unexported } from './declarations.js';
import type { Edits } from './edits.js';

export function declareGlobal(name: string): string {
  return `${HOOKS}.declare(${JSON.stringify(name)});`;
}

/** Gives the code that must run first. */
export function globalizeDeclarations(tree: Program, edits: Edits): string {
  let prologue = '';
  for (const node of tree.body.map(unexported)) {
    if (node.type === 'FunctionDeclaration' && node.id) {
      // Under its own name it would be a local, and would not see a later run's replacement.
      edits.insert(node.id.start, `${HOOKS}_`);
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
