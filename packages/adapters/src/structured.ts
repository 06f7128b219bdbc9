import type { RunResult } from '@hardwall/sdk';
import { toJsonData } from './text/json-data.js';
import { neverAwaited, resultToText, type TextOptions } from './text/result.js';

type Level = RunResult['logs'][number]['level'];

/** A result for frameworks that take the value, the logs and the failure apart, and serialise them as JSON. */
export function structured(
  result: RunResult,
  prefixes: Partial<Record<Level, string>>,
  options: TextOptions,
): { logs: string[]; value?: unknown; failure?: string } {
  const logs = result.logs.map(({ level, text }) => (prefixes[level] ?? '') + text);
  if (result.logsTruncated) logs.push(`${prefixes.warn}Later logs were dropped.`);
  if (result.status !== 'ok')
    return { logs, failure: resultToText({ ...result, logs: [], logsTruncated: false }, options) };

  const unawaited = neverAwaited(result.calls);
  if (unawaited) logs.push(prefixes.warn + unawaited);
  return { logs, value: result.value === undefined ? undefined : toJsonData(result.value) };
}
