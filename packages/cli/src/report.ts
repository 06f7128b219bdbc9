import { inspect } from 'node:util';
import { failingLine, toJsonData } from '@hardwall/adapters';
import type { RunResult } from '@hardwall/sdk';
import { flagFor } from './limit-flags.js';
import { escapeControls, outputIsClosed, print, printError } from './terminal.js';

export function printLog({ level, text }: RunResult['logs'][number]): void {
  (level === 'warn' || level === 'error' ? printError : print)(text);
}

/**
 * Prints the result as one line of JSON. The escapes that `print` adds are valid JSON, so the line still parses
 * exactly.
 */
export function printJson(result: object): void {
  print(JSON.stringify(toJsonData(result)));
}

function printValue(value: unknown): void {
  if (value === undefined) return;
  print(
    typeof value === 'string' ? value : inspect(value, { depth: null, maxArrayLength: null, maxStringLength: null }),
  );
}

/** Prints a run's value, or its error with the failing source line. The logs were already printed as they arrived. */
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
    printError(`${escapeControls(gutter + place.before).replace(/[^\t]/gu, ' ')}^`);
  }
  printError(`${result.status === 'error' ? error.name : result.status}: ${error.message}`);
  if (error.limit) printError(`${flagFor(error.limit)} sets this limit.`);
}
