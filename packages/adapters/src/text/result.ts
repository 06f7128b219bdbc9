import {
  HardwallError,
  type CellResult,
  type ExecResult,
  type PausedResult,
  type RunError,
  type RunResult,
} from '@hardwall/sdk';
import { countByName, describeCalls } from './calls.js';
import { cellToText } from './cell.js';
import { commandToText } from './command.js';
import { failingLine } from './failing-line.js';
import { fitJson, fitText } from './fit.js';
import { messageForModel } from './host-paths.js';
import { toJsonData } from './json-data.js';

type Failure = Exclude<RunResult, { status: 'ok' }>;

export interface TextOptions {
  /** The program's source, so that an error can quote the failing line. */
  code?: string | undefined;
  /** The most characters that the text may have. Default 16,000; at least 1,000. */
  maxChars?: number | undefined;
}

export function textBudget(maxChars = 16_000): number {
  if (Number.isSafeInteger(maxChars) && maxChars >= 1000) return maxChars;
  throw new HardwallError('INVALID_OPTIONS', `maxChars must be a whole number of at least 1000, not ${maxChars}.`);
}

const ADVICE: Record<string, string> = {
  error: 'Fix the cause and run it again.',
  timeout: 'Look for an endless loop, do less in one run, or overlap slow calls with Promise.all.',
  'out-of-memory': 'Work through the data in pages, and keep only what you need.',
  'output-too-large': 'Return or pass less: filter, count or slice the data first.',
  'check-failed': 'Return a value that meets the check.',
  'policy-violation': 'The sandbox forbids what the program tried. Do the task another way.',
};

const AFTER_REFUSAL = 'Do not try that call again, or work around the refusal, unless the user asks you to.';

/** The `cause` is left out, because a tool may have wrapped an error in order to hide it from the model. */
function describeError({ name, message, code }: RunError): string {
  const codeNote = code === undefined || message.includes(String(code)) ? '' : ` (code ${code})`;
  return `${name}: ${message}${codeNote}`;
}

function describeFailure({ status, error }: Failure, code: string | undefined, share: number): string {
  const place = code === undefined ? undefined : failingLine(code, error);
  const source = place ? `: ${(place.before + place.from).trim()}` : '';
  return [
    `The run failed (${status}). ${fitText(describeError(error), share * 2)}`,
    error.line && `At line ${error.line}${fitText(source, share)}`,
    error.name === 'ToolDeniedError' ? AFTER_REFUSAL : ADVICE[status],
  ]
    .filter(Boolean)
    .join('\n');
}

const WAITING = {
  approval: 'Waiting for approval',
  result: 'Waiting for a result',
  review: 'Interrupted, so someone must check whether they took effect',
} as const;

function describePause({ pending }: PausedResult, share: number): string {
  const lines = Object.entries(WAITING).flatMap(([kind, heading]) => {
    const names = countByName(
      pending.filter(({ needs }) => needs === kind),
      share,
    );
    return names ? [`${heading}: ${names}`] : [];
  });
  return ['The run is paused until these calls are answered. Do not run it again.', ...lines].join('\n');
}

export function describeLogs(
  { logs: entries, logsTruncated }: Pick<RunResult, 'logs' | 'logsTruncated'>,
  maxChars: number,
): string {
  const lines = entries.map(({ level, text }) => (level === 'warn' || level === 'error' ? `[${level}] ${text}` : text));
  if (logsTruncated) lines.push('(later logs were dropped)');
  return lines.length > 0 ? fitText(`Logs:\n${lines.join('\n')}`, maxChars) : '';
}

export const CUT_NOTE = 'The value was cut to fit. To see the rest, return a smaller part of it.';

function describeValue(returned: unknown, maxChars: number): string {
  if (returned === undefined) return 'The program returned nothing.';
  const { json, cut } = fitJson(toJsonData(returned), maxChars - CUT_NOTE.length - 1);
  return cut ? `${json}\n${CUT_NOTE}` : json;
}

/** Names the files that `outputs` matched, or returns an empty string if there are none. */
export function describeFiles(
  { files = {} }: { files?: Record<string, Uint8Array> | undefined },
  maxChars: number,
): string {
  const names = Object.entries(files).map(([path, { length }]) => `${path} (${length} bytes)`);
  return names.length > 0 ? fitText(`Output files: ${names.join(', ')}`, maxChars) : '';
}

const join = (...sections: string[]): string => sections.filter(Boolean).join('\n\n');

/** The characters reserved for the blank lines between sections. */
const SEPARATOR_CHARS = 4;

/**
 * Describes a run for a model: its value as JSON, its error or what it is waiting for, the tool calls that took effect,
 * its output files and its logs. For a command, it gives the exit code or the failure, both streams and the output
 * files. For a Python cell, it gives the traceback, the logs and the text of each display.
 */
export function resultToText(
  result: RunResult | PausedResult | ExecResult,
  { code, maxChars }: TextOptions = {},
): string {
  const budget = textBudget(maxChars) - SEPARATOR_CHARS;
  const share = Math.floor(budget / 10);
  if ('stdout' in result) return commandToText(result, [describeFiles(result, budget)], budget);
  if ('displays' in result) {
    const cell = result as CellResult;
    return cellToText(cell, [describeFiles(cell, share), describeLogs(cell, budget)], budget);
  }
  const effects = join(
    describeCalls(result.calls, result.status === 'ok', share),
    'files' in result ? describeFiles(result, share) : '',
  );
  const head =
    result.status === 'ok'
      ? describeValue(result.value, budget - effects.length - describeLogs(result, share * 3).length)
      : result.status === 'paused'
        ? describePause(result, share)
        : describeFailure(result, code, share);
  return join(head, effects, describeLogs(result, budget - head.length - effects.length));
}

/**
 * Describes a rejected run for a model. That is not the program's fault, but tool calls may already have taken effect.
 */
export function rejectionToText(error: unknown, { maxChars }: TextOptions = {}): string {
  const share = Math.floor(textBudget(maxChars) / 10);
  const { calls = [], logs: entries = [] } = (error ?? {}) as Partial<HardwallError>;
  return join(
    `The sandbox could not finish the run. ${fitText(messageForModel(error), share * 3)}`,
    describeCalls(calls, false, share),
    describeLogs({ logs: entries, logsTruncated: false }, share * 2),
  );
}

/** Returns a warning if a successful run ended with tool calls still pending, and otherwise an empty string. */
export const unawaitedCallsWarning = (calls: RunResult['calls'], { maxChars }: TextOptions): string =>
  describeCalls(calls, true, textBudget(maxChars) / 10);
