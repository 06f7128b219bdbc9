import type { RunResult } from '@hardwall/sdk';
import { fitJson, fitText } from './text/fit.js';
import { toJsonData } from './text/json-data.js';
import {
  CUT_NOTE,
  describeFiles,
  textBudget,
  unawaitedCallsWarning,
  resultToText,
  type TextOptions,
} from './text/result.js';

type Level = RunResult['logs'][number]['level'];

function fitLines(lines: string[], maxChars: number): string[] {
  const whole = lines.join('\n');
  return whole.length > maxChars ? [fitText(whole, maxChars)] : lines;
}

/**
 * Splits a result into value, logs and failure, for frameworks that take them separately and serialise them as JSON.
 * Such a framework may pass the value to other code, so the value and logs are truncated only if `maxChars` was given.
 */
export function toStructuredResult(
  result: RunResult,
  prefixes: Partial<Record<Level, string>>,
  options: TextOptions,
): { logs: string[]; value?: unknown; failure?: string } {
  const { maxChars = Infinity } = options;
  const lines = result.logs.map(({ level, text }) => (prefixes[level] ?? '') + text);
  const logs = fitLines(lines, Math.floor(maxChars * 0.3));
  if (result.logsTruncated) logs.push(`${prefixes.warn}Later logs were dropped.`);
  if (result.status !== 'ok')
    return { logs, failure: resultToText({ ...result, logs: [], logsTruncated: false }, options) };

  const unawaited = unawaitedCallsWarning(result.calls, options);
  if (unawaited) logs.push(prefixes.warn + unawaited);
  const files = describeFiles(result, Math.floor(textBudget(options.maxChars) / 10));
  if (files) logs.push(files);
  if (result.value === undefined) return { logs };
  const value = toJsonData(result.value);
  if (maxChars === Infinity) return { logs, value };

  const cutNote = prefixes.warn + CUT_NOTE;
  const { json, cut } = fitJson(value, maxChars - [...logs, cutNote].join('\n').length);
  return cut ? { logs: [...logs, cutNote], value: JSON.parse(json) } : { logs, value };
}
