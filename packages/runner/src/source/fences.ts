// Extracts the program from a model's Markdown reply. The lines before it are blanked, so that line numbers still
// match.

import { SourceError } from './source-error.js';

const SUPPORTED_LANGUAGES = new Set(
  'js javascript mjs cjs jsx node nodejs es6 ecmascript ts typescript mts cts tsx'.split(' '),
);
const OPENING = /(`{3,}|~{3,})[ \t]*([\w#+.-]*)/;

interface Block {
  language: string;
  /** The line number of the opening fence, counted from 1. */
  line: number;
  /** The number of lines before the block's code. */
  before: number;
  code: string[];
}

export function mayHoldFence(text: string): boolean {
  return text.includes('```') || text.includes('~~~');
}

/** Returns whether a line closes the block. Prose may follow a closing fence, but a language tag may not. */
function closes(line: string, fence: string): boolean {
  const text = line.trim();
  return text.startsWith(fence) && /^(`+|~+)(\s|$)/.test(text);
}

/** Finds a closing fence at the end of a line of code. Except on the last line, a fence in a comment is ignored. */
function findInlineClosingFence(code: string[], fence: string): number {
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
      if (before !== '' || !SUPPORTED_LANGUAGES.has(language) || !rest.endsWith(fence)) continue;
      const code = ' '.repeat(index + opening.length) + rest.slice(0, -fence.length);
      blocks.push({ language, line: at + 1, before: at, code: [code] });
      continue;
    }
    // An opening fence may follow prose on the same line, but prose or a comment may also just mention a fence.
    if (before !== '' && (language === '' || rest !== '' || before.includes('//'))) continue;

    const start = at + 1;
    for (at = start; at < lines.length && !closes(lines[at]!, fence); at++);
    const code = lines.slice(start, at);
    // A truncated reply has no closing fence, and some replies put it on the same line as the last statement.
    const last = at === lines.length ? findInlineClosingFence(code, fence) : -1;
    if (last >= 0) code.splice(last, Infinity, code[last]!.trimEnd().slice(0, -fence.length));
    blocks.push({ language, line: start, before: start, code });
  }
  return blocks;
}

/**
 * Returns the code in the text's fenced block, or undefined if it has none. `unterminatedToken` says whether a text ends inside
 * a `comment` or a `template`. A fence in either is only an example inside a broken program, and must not be run in
 * place of that program.
 */
export function extractFenced(
  text: string,
  unterminatedToken: (before: string) => string | undefined,
): string | undefined {
  const lines = text.split('\n');
  const blocks = findBlocks(lines);
  const [first] = blocks;
  if (!first) return undefined;

  const before = lines.slice(0, first.line - 1).join('\n');
  const inside = unterminatedToken(before);
  if (inside === 'comment') return undefined;
  if (inside) {
    const message = 'This fence is inside a template literal. Escape each of its backticks with a backslash.';
    throw new SourceError(message, { line: first.line, column: 1 });
  }
  // A reply that continues a code block which the prompt opened has only the closing fence.
  if (blocks.length === 1 && first.language === '' && first.code.join('').trim() === '') return before;

  const tagged = blocks.filter(({ language }) => SUPPORTED_LANGUAGES.has(language));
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
