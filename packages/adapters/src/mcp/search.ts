import { describeTools, type Tool, type Tools } from '@hardwall/sdk';
import MiniSearch from 'minisearch';
import { fitText } from '../text/fit.js';
import { synonymsOf, termsOf } from './search-words.js';

export interface CatalogueEntry {
  path: string[];
  tool: NonNullable<Tools[string]>;
}

const MAX_SHOWN = 8;
const MAX_QUERY_CHARS = 1000;
const MAX_QUERY_TERMS = 32;
const NAME_BOOST = 2;
const SYNONYM_WEIGHT = 0.7;

export function listTools(tools: Tools, prefix: string[] = []): CatalogueEntry[] {
  return Object.entries(tools).flatMap(([key, tool]) => {
    if (!tool) return [];
    const path = [...prefix, key];
    if (typeof tool !== 'function' && !(Symbol.for('hardwall.tool') in tool)) return listTools(tool as Tools, path);
    return [{ path, tool }];
  });
}

function indexOf(catalogue: CatalogueEntry[]): MiniSearch {
  const index = new MiniSearch({ fields: ['name', 'description'], tokenize: termsOf });
  index.addAll(
    catalogue.map(({ path, tool }, id) => ({ id, name: path.join(' '), description: (tool as Tool).description })),
  );
  return index;
}

/** Sorts the matching tools by BM25, times the number of terms that they match. A term counts by its best match. */
function rank(index: MiniSearch, query: string): number[] {
  const scores = new Map<number, number[]>();
  for (const term of new Set(termsOf(query.slice(0, MAX_QUERY_CHARS)).slice(0, MAX_QUERY_TERMS))) {
    const exact = { tokenize: (text: string) => [text], boost: { name: NAME_BOOST } };
    const hits = [
      ...index.search(term, { ...exact, prefix: term.length > 2, fuzzy: term.length > 4 && term.length < 30 && 1 }),
      ...synonymsOf(term).flatMap((other) => index.search(other, { ...exact, boostTerm: () => SYNONYM_WEIGHT })),
    ];
    for (const [id, matches] of Map.groupBy(hits, (hit): number => hit.id)) {
      scores.set(id, [...(scores.get(id) ?? []), Math.max(...matches.map(({ score }) => score))]);
    }
  }
  const total = (terms: number[]): number => terms.reduce((sum, score) => sum + score) * terms.length;
  return [...scores].sort(([, a], [, b]) => total(b) - total(a)).map(([id]) => id);
}

function declare(items: CatalogueEntry[]): string {
  const root = Object.create(null);
  for (const { path, tool } of items) {
    const namespace = path.slice(0, -1).reduce((parent, key) => (parent[key] ??= Object.create(null)), root);
    namespace[path.at(-1) as string] = tool;
  }
  return describeTools(root);
}

const names = (items: CatalogueEntry[]): string => items.map(({ path }) => path.join('.')).join(', ');

/** Gives the declarations of the best matches and the names of the other matches. If none match, it lists every name. */
function describeMatches(
  catalogue: CatalogueEntry[],
  found: CatalogueEntry[],
  query: string,
  maxChars: number,
): string {
  if (found.length === 0) {
    return fitText(`${query.trim() ? 'No tool matches. ' : ''}The tools are: ${names(catalogue) || 'none'}`, maxChars);
  }
  const room = Math.floor(maxChars * 0.9);
  let shown = Math.min(found.length, MAX_SHOWN);
  while (shown > 1 && declare(found.slice(0, shown)).length > room) shown--;
  const declarations = fitText(declare(found.slice(0, shown)), room);
  const rest = found.length > shown ? `\n// Also matching: ${names(found.slice(shown))}` : '';
  return declarations + fitText(rest, maxChars - room);
}

/** The index is built at the first search, since an HTTP app registers its tools again for each request. */
export function toolSearch(catalogue: CatalogueEntry[], maxChars: number): (query: string) => string {
  let index: MiniSearch | undefined;
  return (query) => {
    const found = rank((index ??= indexOf(catalogue)), query).map((id) => catalogue[id]!);
    return describeMatches(catalogue, found, query, maxChars);
  };
}
