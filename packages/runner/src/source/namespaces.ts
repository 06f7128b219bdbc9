// Compiles TypeScript namespaces, which sucrase would erase with the values in them. Each is first disguised as a
// function, so that sucrase removes only its types. That function is then rewritten to fill in the namespace's object.

import { HOOKS } from '@hardwall/protocol/bridge';
import type { AnyNode, BlockStatement, FunctionDeclaration, Identifier, Program } from 'acorn';
import { ancestor, simple } from 'acorn-walk';
import { declaredNames, unexported } from './declarations.js';
import { Edits } from './edits.js';
import { namesInScope, shorthandProperties } from './scopes.js';

const NAME = String.raw`[\p{ID_Start}$_][\p{ID_Continue}$]*`;
/** These words can follow a variable called `module` or `namespace`, as in `module as { id: string }`. */
const OPERATOR = String.raw`(?:as|satisfies|in|of|instanceof|extends|is)\b`;
const HEADER = new RegExp(
  String.raw`(?<![\w$.])(export[ \t]+)?(declare[ \t]+)?(?:namespace|module)[ \t]+(?!${OPERATOR})(${NAME}(?:\.${NAME})*)(?=\s*(?:\{|/[/*]))`,
  'gu',
);
const DISGUISE = `${HOOKS}Namespace`;

/** The text before a namespace's opening brace, such as `export namespace A.B`. */
export interface Header {
  start: number;
  end: number;
  path: string[];
  exported: boolean;
}

/** What all the blocks of one namespace export, and the namespaces among those exports. */
interface Namespace {
  members: Set<string>;
  inner: Map<string, Namespace>;
}

/** A namespace as one block sees it, through the variable that holds its object. */
interface OpenNamespace {
  namespace: Namespace;
  variable: string;
}

/** Finds what looks like a namespace's header. Some may be in strings or comments, which `parsedHeaders` tells. */
export function findHeaders(code: string): Header[] {
  if (!code.includes('namespace') && !code.includes('module')) return [];
  return Array.from(code.matchAll(HEADER)).flatMap(({ 0: text, 1: exported, 2: ambient, 3: path, index: start }) =>
    ambient ? [] : [{ start, end: start + text.length, path: path!.split('.'), exported: exported !== undefined }],
  );
}

export function disguiseNamespaces(code: string, headers: Header[]): Edits {
  const edits = new Edits(code);
  headers.forEach(({ start, end }, index) => edits.replace(start, end, `function ${DISGUISE}${index}()`));
  return edits;
}

function headerOf(node: AnyNode, headers: Header[]): Header | undefined {
  const name = node.type === 'FunctionDeclaration' ? node.id?.name : undefined;
  return name?.startsWith(DISGUISE) ? headers[Number(name.slice(DISGUISE.length))] : undefined;
}

/** Returns the headers whose disguises turned out to be code. */
export function parsedHeaders(tree: Program, headers: Header[]): Header[] {
  const found = new Set<Header | undefined>();
  simple(tree, { FunctionDeclaration: (node) => found.add(headerOf(node, headers)) });
  return headers.filter((header) => found.has(header));
}

function namespaceIn(siblings: Map<string, Namespace>, name: string): Namespace {
  if (!siblings.has(name)) siblings.set(name, { members: new Set(), inner: new Map() });
  return siblings.get(name)!;
}

class NamespaceCompiler {
  readonly #headers: Header[];
  readonly #edits: Edits;
  /** The namespaces that each block opens, innermost first, and the names that stay local variables in it. */
  readonly #blocks = new Map<AnyNode, { open: OpenNamespace[]; locals: Set<string> }>();
  #variables = 0;

  constructor(headers: Header[], edits: Edits) {
    this.#headers = headers;
    this.#edits = edits;
  }

  compile(tree: Program): void {
    const blocks = new Set<Program | BlockStatement>([tree]);
    // A namespace's own block is left to the statements around it. The walk visits a function after its body.
    simple(tree, {
      BlockStatement: (node) => blocks.add(node),
      FunctionDeclaration: (node) => headerOf(node, this.#headers) && blocks.delete(node.body),
    });
    for (const { body } of blocks) this.#statements(body, undefined);
    const shorthands = shorthandProperties(tree);
    const qualify = (node: Identifier, _state: unknown, ancestors: AnyNode[]): void => {
      const owner = this.#ownerOf(node.name, ancestors);
      if (owner)
        this.#edits.replace(
          node.start,
          node.end,
          `${shorthands.has(node.start) ? `${node.name}:` : ''}${owner}.${node.name}`,
        );
    };
    ancestor(tree, { Identifier: qualify, VariablePattern: qualify } as never);
  }

  /** Returns the variable of the namespace whose export a name refers to, if it refers to one. */
  #ownerOf(name: string, ancestors: AnyNode[]): string | undefined {
    for (let at = ancestors.length - 1; at > 0; at--) {
      const block = this.#blocks.get(ancestors[at]!);
      if ((block?.locals ?? namesInScope(ancestors[at]!))?.has(name)) return undefined;
      const owner = block?.open.find(({ namespace }) => namespace.members.has(name));
      if (owner) return owner.variable;
    }
    return undefined;
  }

  #holdsValues(node: AnyNode): boolean {
    if (!headerOf(node, this.#headers)) return node.type !== 'EmptyStatement';
    return (node as FunctionDeclaration).body.body.some((inner) => this.#holdsValues(inner));
  }

  /** Compiles the namespaces among these statements, and returns the names of the variables that it adds for them. */
  #statements(body: AnyNode[], parent: OpenNamespace | undefined): string[] {
    const declared = new Set(body.map(unexported).flatMap(declaredNames));
    const unexportedNamespaces = new Map<string, Namespace>();
    const added: string[] = [];
    for (const node of body) {
      const header = headerOf(node, this.#headers);
      if (!header) continue;
      if (!this.#holdsValues(node)) {
        this.#edits.replace(node.start, node.end, ';');
        continue;
      }
      const name = header.path[0]!;
      const owner = header.exported ? parent : undefined;
      // A namespace may add to a class, a function, an enum or an earlier block of the same name.
      const needsVariable = !owner && !declared.has(name);
      if (needsVariable) {
        declared.add(name);
        added.push(name);
        this.#edits.insert(node.start, `${header.exported ? 'export ' : ''}var ${name};`);
      }
      this.#block(node as FunctionDeclaration, header.path, owner, unexportedNamespaces);
    }
    return added;
  }

  #block(
    node: FunctionDeclaration,
    path: string[],
    parent: OpenNamespace | undefined,
    siblings: Map<string, Namespace>,
  ): void {
    const open: OpenNamespace[] = [];
    const parameters = path.map((name) => {
      const owner = open[0] ?? parent;
      owner?.namespace.members.add(name);
      const variable = `${name}$${++this.#variables}`;
      open.unshift({ namespace: namespaceIn(owner?.namespace.inner ?? siblings, name), variable });
      const object = owner ? `${owner.variable}.${name}` : name;
      return `${variable}=${object}||(${object}={})`;
    });
    // This is a declaration, so that it is never taken for the program's last expression.
    this.#edits.replace(node.start, node.body.start, `var{}=[((${parameters.join(',')})=>`);
    this.#edits.replace(node.end - 1, node.end, '})()];');

    const own = open[0]!;
    const locals = new Set([
      ...namesInScope(node)!,
      ...namesInScope(node.body)!,
      ...this.#statements(node.body.body, own),
    ]);
    for (const statement of node.body.body) {
      const declaration = unexported(statement);
      if (declaration === statement) continue;
      const names = declaredNames(declaration);
      for (const name of names) own.namespace.members.add(name);
      if (declaration.type === 'VariableDeclaration') {
        // An exported variable lives only on the object, so its declaration becomes an assignment.
        for (const name of names) locals.delete(name);
        this.#edits.replace(statement.start, declaration.start + declaration.kind.length);
        this.#edits.wrap(statement.start, statement, 'void(');
      } else {
        this.#edits.replace(statement.start, declaration.start, ';');
        this.#edits.insert(statement.end, `${own.variable}.${names[0]}=${names[0]};`);
      }
    }
    this.#blocks.set(node.body, { open, locals });
    this.#blocks.set(node, { open: [], locals: new Set() });
  }
}

/** Returns the edits that turn the disguised namespaces in transpiled code into JavaScript. */
export function compileNamespaces(code: string, tree: Program, headers: Header[]): Edits {
  const edits = new Edits(code);
  new NamespaceCompiler(headers, edits).compile(tree);
  return edits;
}
