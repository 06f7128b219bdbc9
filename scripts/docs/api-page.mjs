// Makes the text of docs/api.md. Everything is ordered by name, so moving a declaration does not change the page.

import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { readPublicTypes } from './public-types.mjs';

/** @typedef {import('./public-types.mjs').Declaration} Declaration */

export const API_PAGE = fileURLToPath(new URL('../../docs/api.md', import.meta.url));

const INTRODUCTION = `# API reference

This page lists every export of the package, by entry point. \`npm run docs:api\` generates it from the published types,
so to change it, edit the doc comments in the source. The [other pages](../README.md#documentation) explain how the
parts are used.`;

const SUPPORTING = 'Supporting types';

/**
 * Values come before types.
 * @param {Declaration} a
 * @param {Declaration} b
 */
const inPageOrder = (a, b) =>
  Number(b.isValue) - Number(a.isValue) || a.name.localeCompare(b.name, 'en') || a.source.localeCompare(b.source, 'en');

/**
 * The anchor that GitHub gives a heading, unless the page repeats that heading.
 * @param {string} heading
 */
const slug = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

/** @param {Declaration} declaration */
const codeOf = ({ source }) =>
  source.replace(/^(export )?(declare )?/gm, '').replace(/import\((['"])\.[^)]*\1\)\./g, '');

/** @returns {Map<string, Declaration[]>} Each entry point's exports, then the unexported types that they name. */
function sections() {
  const entries = new Map(
    [...readPublicTypes()].map(([specifier, exported]) => [
      `\`${specifier}\``,
      // A declaration may be exported under another name than its own.
      [...exported].map(([name, declaration]) => Object.assign(declaration, { name })).sort(inPageOrder),
    ]),
  );
  const exported = new Set([...entries.values()].flat());
  const reached = new Set(exported);
  for (const { uses } of reached) for (const used of uses) reached.add(used);
  return entries.set(SUPPORTING, [...reached].filter((declaration) => !exported.has(declaration)).sort(inPageOrder));
}

/** @returns {Promise<string>} */
export async function apiPage() {
  /** @type {Map<string, number>} */
  const repeats = new Map();
  /** @param {string} heading */
  const nextAnchor = (heading) => {
    const count = repeats.get(slug(heading)) ?? 0;
    repeats.set(slug(heading), count + 1);
    return count === 0 ? slug(heading) : `${slug(heading)}-${count}`;
  };

  /** @type {Map<Declaration, string>} */
  const anchors = new Map();
  const parts = [...sections()].map(([title, declarations]) => {
    const anchor = nextAnchor(title);
    // A declaration that two entry points export is shown under the first.
    const shown = declarations.filter((declaration) => !anchors.has(declaration));
    for (const declaration of shown) anchors.set(declaration, nextAnchor(declaration.name));
    return { title, anchor, declarations, shown };
  });

  /** @param {Declaration[]} declarations */
  const links = (declarations) => declarations.map((each) => `[\`${each.name}\`](#${anchors.get(each)})`).join(', ');

  const blocks = [INTRODUCTION, parts.map(({ title, anchor }) => `- [${title}](#${anchor})`).join('\n')];
  for (const { title, declarations, shown } of parts) {
    blocks.push(
      `## ${title}`,
      title === SUPPORTING
        ? 'The declarations above refer to these. They cannot be imported, and their names may change.'
        : `Exports: ${links(declarations)}.`,
    );
    for (const declaration of shown) {
      blocks.push(`### \`${declaration.name}\``, `\`\`\`ts\n${codeOf(declaration)}\n\`\`\``);
      if (declaration.uses.length > 0) blocks.push(`See ${links(declaration.uses.toSorted(inPageOrder))}.`);
    }
  }
  return format(blocks.join('\n\n'), { ...(await resolveConfig(API_PAGE)), filepath: API_PAGE });
}
