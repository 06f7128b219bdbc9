// Takes guards out of a copy of the package, by rebuilding it from source that is edited in memory.
//
// A guard is marked by a comment of the form `// Guard (name): why it is there.`, directly above a statement, a class
// member, a property or an array element. An edit is applied to the syntax node that follows the marker, so the code
// can be renamed or moved to another file as long as the comment moves with it.

import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { parse, tokTypes, type AnyNode, type Token } from 'acorn';
import { findNodeAt } from 'acorn-walk';
import { build, type Plugin } from 'esbuild';
import { transform } from 'sucrase';
import { bundles } from '../../scripts/build/bundles.mjs';
import { checkout } from '../support/processes.js';

const MARKER = /\/\/ Guard \(([\w-]+)\):/g;

interface Splice {
  start: number;
  end: number;
  text: string;
}

export interface SourceEdit {
  marker: string;
  splice(node: AnyNode, code: string): Splice;
}

export interface SeccompEdit {
  /** Is called with each key and value of each profile, as by `JSON.parse`, and returns the value to keep. */
  revive(key: string, value: unknown): unknown;
}

export type Edit = SourceEdit | SeccompEdit;

/** Every marker in the packages' source. */
export const markers: { name: string; file: string }[] = globSync('packages/*/src/**/*.ts', { cwd: checkout }).flatMap(
  (file) => Array.from(readFileSync(join(checkout, file), 'utf8').matchAll(MARKER), ([, name]) => ({ name, file })),
);

/** Deletes the marked node. */
export function remove(marker: string): SourceEdit {
  return {
    marker,
    splice({ type, start, end }, code) {
      if (/(Statement|Declaration)$/.test(type)) return { start, end, text: ';' };
      // A property or an array element takes its comma with it.
      return { start, end: code[end] === ',' ? end + 1 : end, text: '' };
    },
  };
}

/** Replaces the marked node's value (see `valueOf`) with an expression. A marked function is made to return it. */
export function replace(marker: string, expression: string): SourceEdit {
  return {
    marker,
    splice(node) {
      const { type, start, end } = valueOf(node, marker);
      return { start, end, text: type === 'BlockStatement' ? `{ return ${expression}; }` : `(${expression})` };
    },
  };
}

/** Passes the marked node's value through a function, which is given as source text. */
export function passThrough(marker: string, fn: string): SourceEdit {
  return {
    marker,
    splice(node, code) {
      const { start, end } = valueOf(node, marker);
      return { start, end, text: `(${fn})(${code.slice(start, end)})` };
    },
  };
}

/** Where the marked node's value is a call, calls another function with the same arguments. */
export function callInstead(marker: string, fn: string): SourceEdit {
  return {
    marker,
    splice(node) {
      const call = valueOf(node, marker);
      if (call.type !== 'CallExpression') throw new Error(`Guard (${marker}) must mark a call, not a ${call.type}.`);
      return { start: call.callee.start, end: call.callee.end, text: `(${fn})` };
    },
  };
}

/** The part of a node that decides what it does: a value, a condition, what a loop iterates over, or a function's body. */
function valueOf(node: AnyNode, marker: string): AnyNode {
  switch (node.type) {
    case 'VariableDeclaration':
      return node.declarations[0].init;
    case 'Property':
    case 'PropertyDefinition':
      return node.value;
    case 'ReturnStatement':
      return node.argument;
    case 'IfStatement':
      return node.test;
    case 'ForOfStatement':
      return node.right;
    case 'FunctionDeclaration':
      return node.body;
    case 'MethodDefinition':
      return node.value.body;
    case 'ExportNamedDeclaration':
      return valueOf(node.declaration, marker);
    default:
      throw new Error(`Guard (${marker}) marks a ${node.type}, which has no value to change. Move the marker.`);
  }
}

/** Applies one edit to JavaScript that still has its comments. */
function applyEdit(code: string, { marker, splice }: SourceEdit): string {
  const tokens: Token[] = [];
  let markerEnd = Infinity;
  const tree = parse(code, {
    ecmaVersion: 'latest',
    sourceType: 'module',
    onToken: tokens,
    onComment(_isBlock, text, _start, end) {
      if (text.startsWith(` Guard (${marker}):`)) markerEnd = end;
    },
  });
  const next = tokens.find(({ start, type }) => start >= markerEnd && type !== tokTypes.eof);
  // The search meets the innermost node first, so the last one that it meets is the whole statement or property.
  let marked: AnyNode | undefined;
  findNodeAt(tree, next?.start ?? -1, undefined, (type, node) => {
    if (type !== 'Program') marked = node as AnyNode;
    return false;
  });
  if (!marked) throw new Error(`Guard (${marker}) is not directly above a statement, a property or an array element.`);
  const { start, end, text } = splice(marked, code);
  return code.slice(0, start) + text + code.slice(end);
}

function fileOf({ marker }: SourceEdit): string {
  const files = markers.filter(({ name }) => name === marker).map(({ file }) => file);
  if (files.length === 1) return files[0];
  throw new Error(`The source must have one comment "// Guard (${marker}): …", but it has ${files.length}.`);
}

/** A guard in a package that several bundles share, such as protocol, is taken out of the caller's side only. */
function bundleOf(edit: SourceEdit): keyof typeof bundles {
  const [, name] = fileOf(edit).split(sep);
  return name === 'guest' || name === 'runner' ? name : 'host';
}

async function rebuild(root: string, bundle: keyof typeof bundles, edits: SourceEdit[]): Promise<void> {
  const pending = Map.groupBy(edits, (edit) => join(checkout, fileOf(edit)));
  const plugin: Plugin = {
    name: 'remove-guards',
    setup({ onLoad }) {
      onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const editsHere = pending.get(path);
        if (!editsHere) return undefined;
        pending.delete(path);
        // acorn cannot parse TypeScript. Sucrase strips the types and keeps the comments.
        const { code } = transform(readFileSync(path, 'utf8'), {
          transforms: ['typescript'],
          disableESTransforms: true,
        });
        return { contents: editsHere.reduce(applyEdit, code), loader: 'js' };
      });
    },
  };
  const options = bundles[bundle];
  const plugins = [plugin, ...(options.plugins ?? [])];
  await build({ ...options, absWorkingDir: checkout, outdir: join(root, options.outdir), plugins });
  if (pending.size > 0) throw new Error(`The ${bundle} bundle does not include ${[...pending.keys()].join(', ')}.`);
}

function editSeccomp(root: string, { revive }: SeccompEdit): void {
  let changed = false;
  for (const name of globSync('seccomp/*.json', { cwd: root })) {
    const text = readFileSync(join(root, name), 'utf8');
    const edited = JSON.stringify(JSON.parse(text, revive));
    if (edited === JSON.stringify(JSON.parse(text))) continue;
    writeFileSync(join(root, name), edited);
    changed = true;
  }
  if (!changed) throw new Error('The edit changes no seccomp profile. Bring it up to date.');
}

/** Applies the edits to the copy of the package at `root`. Only the bundles that they touch are rebuilt. */
export async function removeGuards(root: string, edits: Edit[]): Promise<void> {
  for (const edit of edits) if ('revive' in edit) editSeccomp(root, edit);
  const sourceEdits = edits.filter((edit) => 'marker' in edit);
  for (const [bundle, editsHere] of Map.groupBy(sourceEdits, bundleOf)) await rebuild(root, bundle, editsHere);
}
