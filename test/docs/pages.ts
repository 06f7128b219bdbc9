import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkout } from '../support/processes.js';

/** Every page of the manual, by its path in the checkout. */
export const pages: string[] = [
  'README.md',
  'SECURITY.md',
  ...readdirSync(join(checkout, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

export const readPage = (page: string): string => readFileSync(join(checkout, page), 'utf8');

const FENCE = /^```(\w*)(.*)\n([^]*?)^```$/gm;

export const withoutCode = (text: string): string => text.replace(FENCE, '');

export interface Block {
  language: string;
  /** The words after the language on the opening fence, which a reader does not see. */
  marks: string[];
  /** The name given by a `file=NAME` mark. */
  file: string | undefined;
  code: string;
  line: number;
}

export function blocksOf(page: string): Block[] {
  const text = readPage(page);
  return [...text.matchAll(FENCE)].map(({ 1: language, 2: marks, 3: code, index }) => ({
    language,
    marks: marks.split(' ').filter(Boolean),
    file: /\bfile=(\S+)/.exec(marks)?.[1],
    code,
    line: text.slice(0, index).split('\n').length,
  }));
}
