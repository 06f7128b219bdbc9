import { describeTools, type Tool, type Tools } from '@hardwall/sdk';
import { fitText } from '../text/fit.js';

export interface CatalogueEntry {
  path: string[];
  tool: NonNullable<Tools[string]>;
  nameWords: string[];
  descriptionWords: string[];
}

const MAX_SHOWN = 8;
const MAX_QUERY_WORDS = 32;

/** Splits text into lower-case words, also at camel case. Endings are dropped so that a plural matches its singular. */
function wordsOf(text: string): string[] {
  const words =
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => word.replace(/(?<=...)(?:ies|s|y)$/, ''));
}

export function listTools(tools: Tools, prefix: string[] = []): CatalogueEntry[] {
  return Object.entries(tools).flatMap(([key, tool]) => {
    if (!tool) return [];
    const path = [...prefix, key];
    if (typeof tool !== 'function' && !(Symbol.for('hardwall.tool') in tool)) return listTools(tool as Tools, path);
    const description = (tool as Tool).description ?? '';
    return [{ path, tool, nameWords: wordsOf(path.join(' ')), descriptionWords: wordsOf(description) }];
  });
}

/** Sorts the matching tools by relevance. Words in a tool's name, and words that few tools have, score higher. */
function rank(catalogue: CatalogueEntry[], query: string): CatalogueEntry[] {
  const scores = new Map<CatalogueEntry, number>();
  for (const word of new Set(wordsOf(query).slice(0, MAX_QUERY_WORDS))) {
    const matches = (other: string): boolean => (word.length > 2 ? other.startsWith(word) : other === word);
    const hits = catalogue.filter((item) => item.nameWords.some(matches) || item.descriptionWords.some(matches));
    const rarity = Math.log(1 + catalogue.length / hits.length);
    for (const item of hits) {
      scores.set(item, (scores.get(item) ?? 0) + rarity * (item.nameWords.some(matches) ? 3 : 1));
    }
  }
  return [...scores]
    .sort(([a, aScore], [b, bScore]) => bScore - aScore || a.nameWords.length - b.nameWords.length)
    .map(([item]) => item);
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

/**
 * Returns the declarations of the best matches and the names of the other matches. If none match, it lists every name.
 */
export function searchTools(catalogue: CatalogueEntry[], query: string, maxChars: number): string {
  const found = rank(catalogue, query);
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
