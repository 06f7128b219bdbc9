// Finds the program in a model's Markdown reply. What surrounds it is blanked, so that line numbers still hold.

import { SourceError } from './failure.js';

const OURS = new Set('js javascript mjs cjs jsx node nodejs es6 ecmascript ts typescript mts cts tsx'.split(' '));
const OPENING = /^\s*(`{3,}|~{3,})[ \t]*([\w#+.-]*)/;

interface Block {
  language: string;
  /** Indices of its first line of code, and of the line after its last. */
  start: number;
  end: number;
}

export function mayHoldFence(text: string): boolean {
  return text.includes('```') || text.includes('~~~');
}

function findBlocks(lines: string[]): Block[] {
  const blocks: Block[] = [];
  for (let at = 0; at < lines.length; at++) {
    const [opening = '', fence, language = ''] = OPENING.exec(lines[at]!) ?? [];
    if (!fence || lines[at]!.includes('`', opening.length)) continue;
    const closes = (line: string): boolean => line.startsWith(fence) && line.replaceAll(fence[0]!, '') === '';
    const start = at + 1;
    for (at = start; at < lines.length && !closes(lines[at]!.trim()); at++);
    // A reply that was cut short has no closing fence, and a hasty one puts it after the last statement.
    const last = at === lines.length ? lines.findLastIndex((line) => line.trim() !== '') : -1;
    if (last >= start && lines[last]!.trimEnd().endsWith(fence))
      lines[last] = lines[last]!.trimEnd().slice(0, -fence.length);
    blocks.push({ language: language.toLowerCase(), start, end: at });
  }
  return blocks;
}

/** Undefined when the text has no fenced block. */
export function extractFenced(text: string): string | undefined {
  const lines = text.split('\n');
  const blocks = findBlocks(lines);
  if (blocks.length === 0) return undefined;

  const tagged = blocks.filter(({ language }) => OURS.has(language));
  const [block, second] = tagged.length > 0 ? tagged : blocks.filter(({ language }) => language === '');
  if (!block) {
    const { language, start } = blocks[0]!;
    const message = `The code block is ${language.slice(0, 40)}, but this sandbox runs JavaScript and TypeScript. Rewrite it in one of them.`;
    throw new SourceError(message, { line: start, column: 1 });
  }
  if (second) {
    const message = 'The text has two or more code blocks that could be the program. Send exactly one.';
    throw new SourceError(message, { line: second.start, column: 1 });
  }
  return '\n'.repeat(block.start) + lines.slice(block.start, block.end).join('\n');
}
