// Reads what the built package exports, with the compiler's own resolution of names.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isIdentifier } from 'typescript/ast/is';
import { API, ModuleKind, SymbolFlags } from 'typescript/sync';

const root = fileURLToPath(new URL('../..', import.meta.url));
const ownTypes = join(root, 'dist/types');
const NAMED_DECLARATION =
  SymbolFlags.Interface |
  SymbolFlags.TypeAlias |
  SymbolFlags.Class |
  SymbolFlags.Function |
  SymbolFlags.BlockScopedVariable;

/**
 * @typedef {object} Declaration
 * @property {string} name
 * @property {boolean} isValue Whether it exists at run time.
 * @property {string} source Its text in the published types, with its doc comment.
 * @property {string[]} members The properties of an interface, inherited ones included.
 * @property {Declaration[]} uses The package's other declarations that its text names.
 */

/** @returns {{ specifier: string, file: string }[]} */
function entryPoints() {
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  return Object.entries(manifest.exports)
    .filter(([, target]) => target.types)
    .map(([subpath, target]) => ({ specifier: manifest.name + subpath.slice(1), file: join(root, target.types) }));
}

/**
 * @param {import('typescript/ast').Node} node
 * @returns {import('typescript/ast').Node[]}
 */
function identifiersIn(node) {
  /** @type {import('typescript/ast').Node[]} */
  const found = isIdentifier(node) ? [node] : [];
  node.forEachChild((child) => void found.push(...identifiersIn(child)));
  return found;
}

/**
 * Gives each entry point's exports, by the name under which they are imported. Build the package first.
 * @returns {Map<string, Map<string, Declaration>>}
 */
export function readPublicTypes() {
  const entries = entryPoints();
  using api = new API({ cwd: root });
  const program = api.createProgram(
    entries.map(({ file }) => file),
    { module: ModuleKind.NodeNext, strict: true, types: ['node'] },
  );
  const { checker } = program.getProject();
  /** @type {Map<unknown, Declaration>} */
  const seen = new Map();

  /** @param {import('typescript/sync').Symbol} symbol */
  const followAlias = (symbol) => (symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);

  /** @param {import('typescript/sync').Symbol} symbol */
  const statementsOf = (symbol) =>
    symbol.declarations
      .map((handle) => /** @type {import('typescript/ast').Node} */ (handle.resolve()))
      .map((node) => (symbol.flags & SymbolFlags.Variable ? node.parent.parent : node));

  /** @param {import('typescript/sync').Symbol} symbol */
  const isOurs = (symbol) =>
    Boolean(symbol.flags & NAMED_DECLARATION) && statementsOf(symbol)[0]?.getSourceFile().fileName.startsWith(ownTypes);

  /**
   * @param {import('typescript/sync').Symbol} symbol
   * @returns {Declaration}
   */
  function describe(symbol) {
    const known = seen.get(symbol);
    if (known) return known;
    const statements = statementsOf(symbol);
    const properties =
      symbol.flags & SymbolFlags.Interface ? checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol)) : [];
    /** @type {Declaration} */
    const declaration = {
      name: symbol.name,
      isValue: Boolean(symbol.flags & SymbolFlags.Value),
      source: statements.map((node) => node.getFullText().trim()).join('\n'),
      // The compiler's name for a symbol key, such as `__@asyncDispose@12`, ends in a number that varies.
      members: properties.map(({ name }) => name.replace(/^__@(\w+)@\d+$/, '[Symbol.$1]')),
      uses: [],
    };
    // Recorded before its uses are followed, since types may refer to each other.
    seen.set(symbol, declaration);
    const named = statements.flatMap(identifiersIn).flatMap((node) => checker.getSymbolAtLocation(node) ?? []);
    declaration.uses = [...new Set(named.map(followAlias))]
      .filter((other) => other !== symbol && isOurs(other))
      .map(describe);
    return declaration;
  }

  return new Map(
    entries.map(({ specifier, file }) => {
      const source = program.getSourceFile(file);
      const module = source && checker.getSymbolAtLocation(source);
      if (!module) throw new Error(`${file} is missing or exports nothing. Run \`npm run build\` first.`);
      const exported = checker.getExportsOfModule(module);
      return [specifier, new Map(exported.map((symbol) => [symbol.name, describe(followAlias(symbol))]))];
    }),
  );
}
