import { inspect } from 'node:util';
import { failingLine, toJsonData } from '@hardwall/adapters';
import type { RunResult } from '@hardwall/sdk';
import { flagFor } from './limit-flags.js';
import { inert, outputIsClosed, print, printError } from './terminal.js';

export function printLog({ level, text }: RunResult['logs'][number]): void {
  (level === 'warn' || level === 'error' ? printError : print)(text);
}

/** One line. What `print` spells out is a JSON escape too, so the line parses to the exact text. */
export function printJson(result: object): void {
  print(JSON.stringify(toJsonData(result)));
}

function printValue(value: unknown): void {
  if (value === undefined) return;
  print(
    typeof value === 'string' ? value : inspect(value, { depth: null, maxArrayLength: null, maxStringLength: null }),
  );
}

/** The value, or the failure with its line. The logs have been printed as they came. */
export function printOutcome(result: RunResult, code: string, name: string): void {
  if (outputIsClosed()) return;
  if (result.logsTruncated) printError('hardwall: later logs were cut. Raise --log-bytes to see them.');
  if (result.status === 'ok') return printValue(result.value);

  const { error } = result;
  const place = failingLine(code, error);
  if (place) {
    const gutter = `${error.line} | `;
    printError([name, error.line, error.column].filter(Boolean).join(':'));
    printError(gutter + place.before + place.from);
    printError(`${inert(gutter + place.before).replace(/[^\t]/gu, ' ')}^`);
  }
  printError(`${result.status === 'error' ? error.name : result.status}: ${error.message}`);
  if (error.limit) printError(`${flagFor(error.limit)} sets this limit.`);
}
