// Finds the program in a model's Markdown reply. What surrounds it is blanked, so that line numbers still hold.

import { SourceError } from './failure.js';

const OURS = new Set('js javascript mjs cjs jsx node nodejs es6 ecmascript ts typescript mts cts tsx'.split(' '));
const OPENING = /(`{3,}|~{3,})[ \t]*([\w#+.-]*)/;

interface Block {
  language: string;
  /** The line of its opening fence, from 1. */
  line: number;
  /** How many lines come before its code. */
  before: number;
  code: string[];
}

export function mayHoldFence(text: string): boolean {
  return text.includes('```') || text.includes('~~~');
}

/** After a closing fence there may be prose, but no language. */
function closes(line: string, fence: string): boolean {
  const text = line.trim();
  return text.startsWith(fence) && /^(`+|~+)(\s|$)/.test(text);
}

/** The line that ends in the fence. Above the last line, one in a comment does not count. */
function hastyClosing(code: string[], fence: string): number {
  const final = code.findLastIndex((line) => line.trim() !== '');
  return code.findLastIndex((line, at) => line.trimEnd().endsWith(fence) && (at === final || !line.includes('//')));
}

function findBlocks(lines: string[]): Block[] {
  const blocks: Block[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    const match = OPENING.exec(line);
    if (!match) continue;
    const [opening, fence = '', tag = ''] = match;
    const { index } = match;
    const language = tag.toLowerCase();
    const before = line.slice(0, index).trim();
    const rest = line.slice(index + opening.length).trimEnd();
    if (rest.includes('`')) {
      if (before !== '' || !OURS.has(language) || !rest.endsWith(fence)) continue;
      const code = ' '.repeat(index + opening.length) + rest.slice(0, -fence.length);
      blocks.push({ language, line: at + 1, before: at, code: [code] });
      continue;
    }
    // Prose may run into an opening fence, but it or a comment may also just mention one.
    if (before !== '' && (language === '' || rest !== '' || before.includes('//'))) continue;

    const start = at + 1;
    for (at = start; at < lines.length && !closes(lines[at]!, fence); at++);
    const code = lines.slice(start, at);
    // A reply that was cut short has no closing fence, and a hasty one puts it after the last statement.
    const last = at === lines.length ? hastyClosing(code, fence) : -1;
    if (last >= 0) code.splice(last, Infinity, code[last]!.trimEnd().slice(0, -fence.length));
    blocks.push({ language, line: start, before: start, code });
  }
  return blocks;
}

/**
 * Undefined when the text has no fenced block. `unclosed` says whether a text breaks off inside a `comment` or a
 * `template`: a fence there is an example in a broken program, and must not run in its place.
 */
export function extractFenced(text: string, unclosed: (before: string) => string | undefined): string | undefined {
  const lines = text.split('\n');
  const blocks = findBlocks(lines);
  const [first] = blocks;
  if (!first) return undefined;

  const before = lines.slice(0, first.line - 1).join('\n');
  const inside = unclosed(before);
  if (inside === 'comment') return undefined;
  if (inside) {
    const message = 'This fence is inside a template literal. Escape each of its backticks with a backslash.';
    throw new SourceError(message, { line: first.line, column: 1 });
  }
  // A reply that continues a prompt has only the closing fence.
  if (blocks.length === 1 && first.language === '' && first.code.join('').trim() === '') return before;

  const tagged = blocks.filter(({ language }) => OURS.has(language));
  const [block, second] = tagged.length > 0 ? tagged : blocks.filter(({ language }) => language === '');
  if (!block) {
    const { language, line } = first;
    const message = `The code block is ${language.slice(0, 40)}, but this sandbox runs JavaScript and TypeScript. Rewrite it in one of them.`;
    throw new SourceError(message, { line, column: 1 });
  }
  if (second) {
    const message = 'The text has two or more code blocks that could be the program. Send exactly one.';
    throw new SourceError(message, { line: second.line, column: 1 });
  }
  return '\n'.repeat(block.before) + block.code.join('\n');
}
