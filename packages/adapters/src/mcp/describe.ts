import type { RunOptions } from '@hardwall/sdk';
import { codeDescription, howToWriteCode } from '../code-tool.js';
import { environmentText } from '../text/environment.js';
import type { CatalogueEntry } from './search.js';

/** Some MCP hosts truncate a tool description that is longer than this. */
export const MAX_DESCRIPTION = 2000;

/** The least room for the list of what the code can use, however long the notes are. */
const MIN_ENVIRONMENT = 800;

type Namespaces = Map<string, CatalogueEntry[]>;

function countTools(namespaces: Namespaces): string {
  const counts = Array.from(namespaces, ([name, { length }]) => `${length} in ${name}`).join(', ');
  return counts && `The code can call async tools: ${counts}. Get their declarations from search_tools first.`;
}

/** Gives a line for each namespace that fits, shortest first. Part of a list would suggest that the rest is missing. */
function nameTools(namespaces: Namespaces, room: number): string {
  const lines = Array.from(namespaces, ([name, entries]) => {
    const names = entries.map(({ path }) => path.slice(path.length > 1 ? 1 : 0).join('.'));
    return `\nIn ${name}: ${names.join(', ')}`;
  });
  return lines
    .sort((a, b) => a.length - b.length)
    .reduce((text, line) => (text.length + line.length <= room ? text + line : text), '');
}

export function describeRunCode(options: RunOptions, catalogue: CatalogueEntry[], notes: string | undefined): string {
  const introduction = [howToWriteCode(options), notes].filter(Boolean).join('\n\n');
  const whole = codeDescription(options, introduction);
  if (whole.length <= MAX_DESCRIPTION) return whole;
  const namespaces = Map.groupBy(catalogue, ({ path }) => (path.length > 1 ? path[0]! : 'the top level'));
  const counts = countTools(namespaces);
  const room = Math.max(MAX_DESCRIPTION - `${introduction}\n\n\n\n${counts}`.length, MIN_ENVIRONMENT);
  const summary = [introduction, environmentText(options, room), counts].filter(Boolean).join('\n\n');
  return summary + nameTools(namespaces, MAX_DESCRIPTION - summary.length);
}
