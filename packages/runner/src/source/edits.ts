import type { Node } from 'acorn';
import type { Position } from './source-error.js';

interface Edit {
  start: number;
  end: number;
  text: string;
}

const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/g;

/** Returns the offset at which each line of a text starts, with the same line breaks that V8 recognizes. */
export function lineStarts(text: string): number[] {
  return [0, ...Array.from(text.matchAll(LINE_BREAK), (match) => match.index + match[0].length)];
}

/** Returns the index of the last number in a sorted list that is not above `limit`, or -1. */
function lastAtOrBelow(sorted: number[], limit: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

type Locate = (position: Position) => Position;

// This is a separate function so that the closure does not keep its caller's syntax tree alive.
export function chain(first: Locate, second: Locate): Locate {
  return (position) => second(first(position));
}

/**
 * Collects edits to source text. They never move a line, and a column in the output can be mapped back to the source.
 */
export class Edits {
  readonly #source: string;
  readonly #edits: Edit[] = [];

  constructor(source: string) {
    this.#source = source;
  }

  /** Inserts text. Several insertions at one offset appear in the order in which they were made. */
  insert(at: number, text: string): void {
    this.#edits.push({ start: at, end: at, text });
  }

  replace(start: number, end: number, text = ''): void {
    const breaks = this.#source.slice(start, end).match(LINE_BREAK) ?? [];
    this.#edits.push({ start, end, text: text + breaks.join('') });
  }

  /** Inserts `head` at `start`, and a closing parenthesis at the end of the statement, before its semicolon. */
  wrap(start: number, statement: Node, head: string): void {
    const terminated = this.#source[statement.end - 1] === ';';
    this.insert(start, head);
    this.insert(terminated ? statement.end - 1 : statement.end, terminated ? ')' : ');');
  }

  apply(): string {
    this.#edits.sort((a, b) => a.start - b.start || a.end - b.end);
    let output = '';
    let copied = 0;
    for (const { start, end, text } of this.#edits) {
      output += this.#source.slice(copied, start) + text;
      copied = end;
    }
    return output + this.#source.slice(copied);
  }

  /** Returns a function that maps a position in the output of `apply` back to the source. */
  locator(output: string): (position: Position) => Position {
    let starts: [number[], number[]] | undefined;
    let outputStarts: number[] | undefined;
    return ({ line, column }) => {
      const [before, after] = (starts ??= [lineStarts(this.#source), lineStarts(output)]);
      if (line > before.length) return { line: before.length, column: 1 };
      let offset = after[line - 1]! + column - 1;
      const index = lastAtOrBelow((outputStarts ??= this.#outputStarts()), offset);
      if (index >= 0) {
        const { start, end, text } = this.#edits[index]!;
        const pastEdit = offset - outputStarts[index]! - text.length;
        offset = pastEdit < 0 ? start : end + pastEdit;
      }
      return { line, column: Math.max(1, offset - before[line - 1]! + 1) };
    };
  }

  /** Returns the offset in the output at which each edit's text starts. */
  #outputStarts(): number[] {
    let shift = 0;
    return this.#edits.map(({ start, end, text }) => {
      const at = start + shift;
      shift += text.length - (end - start);
      return at;
    });
  }
}
