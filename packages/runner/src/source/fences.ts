// Extracts the program from a model's Markdown reply. The lines before it are blanked, so that line numbers still
// match.

import { findClosingFence } from './fence-end.js';
import { SourceError } from './source-error.js';

const SUPPORTED_LANGUAGES = new Set(
  'js javascript mjs cjs jsx node nodejs es6 ecmascript ts typescript mts cts tsx'.split(' '),
);
const OPENING = /(`{3,}|~{3,})[ \t]*([\w#+.-]*)/;
/** The start of a comment, a template literal or a string that may go on over several lines. */
const OPENS_LONG_TOKEN = /\/\*|`|\\\r?$/;
const MAX_FAILED_SEARCHES = 8;

interface Block {
  language: string;
  /** The line number of the opening fence, counted from 1. */
  line: number;
  /** The number of lines before the block's code. */
  before: number;
  code: string[];
}

/** What this file needs to ask of a parser. */
interface Syntax {
  /** Says whether a text ends inside a `comment` or a `template`. */
  unterminatedToken(code: string): string | undefined;
  parses(code: string): boolean;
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

/** Returns the line that closes a block of JavaScript, as `findClosingFence` finds it in `code`, which starts at `start`. */
function closingLine(code: string, lines: string[], start: number, fence: string): number | undefined {
  let at = start;
  function* fences(): Generator<number> {
    for (let offset = 0; at < lines.length; offset += lines[at++]!.length + 1) {
      if (closes(lines[at]!, fence)) yield offset + lines[at]!.indexOf(fence);
    }
  }
  return findClosingFence(code, fences()) === undefined ? undefined : at;
}

function findBlocks(text: string, lines: string[], syntax: Syntax): Block[] {
  const blocks: Block[] = [];
  let offset = 0;
  const offsets = lines.map((line) => (offset += line.length + 1) - line.length - 1);
  // A search that fails may have read the whole text, so only a few may fail.
  let failuresLeft = MAX_FAILED_SEARCHES;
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
    const mayHideFence = at < lines.length && lines.slice(start, at).some((own) => OPENS_LONG_TOKEN.test(own));
    if (mayHideFence && failuresLeft > 0 && (language === '' || SUPPORTED_LANGUAGES.has(language))) {
      const end = closingLine(text.slice(offsets[start]), lines, start, fence);
      // A block with no language may be a shell command or some output, in which `/*` opens nothing.
      const isCode =
        end !== undefined && (end === at || language !== '' || syntax.parses(lines.slice(start, end).join('\n')));
      if (isCode) at = end;
      else failuresLeft--;
    }
    const code = lines.slice(start, at);
    // A truncated reply has no closing fence, and some replies put it on the same line as the last statement.
    const last = at === lines.length ? findInlineClosingFence(code, fence) : -1;
    if (last >= 0) code.splice(last, Infinity, code[last]!.trimEnd().slice(0, -fence.length));
    blocks.push({ language, line: start, before: start, code });
  }
  return blocks;
}

/**
 * Returns the code in the text's fenced block, or undefined if it has none. A block that opens inside a comment or a
 * template is only an example inside a broken program, and must not be run in place of that program.
 */
export function extractFenced(text: string, syntax: Syntax): string | undefined {
  const lines = text.split('\n');
  const blocks = findBlocks(text, lines, syntax);
  const [first] = blocks;
  if (!first) return undefined;

  const before = lines.slice(0, first.line - 1).join('\n');
  const inside = syntax.unterminatedToken(before);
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
