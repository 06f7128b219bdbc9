import type { CellResult, Display } from '@hardwall/sdk';
import { describeCalls } from './calls.js';
import { fitSections } from './fit.js';
import type { ReplyImages } from './images.js';

const ADVICE: Record<string, string> = {
  timeout: 'Look for an endless loop, do less in one cell, or overlap slow calls with asyncio.gather.',
  'out-of-memory': 'Work through the data in chunks, and keep only what you need.',
};

function describeEnd(result: CellResult): string {
  if (result.status === 'ok') return '';
  const { status, error } = result;
  // An exception's traceback ends with its name and message. That of an interrupt does not give its cause.
  const raised = status === 'error' && error.stack && !result.variablesLost;
  const parts = raised ? [error.stack] : [`${error.name}: ${error.message}`, error.line && `At line ${error.line}.`];
  return [`The cell failed (${status}).`, ...parts, ADVICE[status]].filter(Boolean).join('\n');
}

function describeDisplay(display: Display, images: ReplyImages | undefined): string {
  const pictures = Object.values(display).filter((data) => data instanceof Uint8Array);
  const picture = pictures.reduce<string | undefined>((added, data) => added ?? images?.add(data), undefined);
  const text = display['text/markdown'] ?? display['text/plain'] ?? `A display of ${Object.keys(display).join(', ')}`;
  if (picture) return `${text}: ${picture}`;
  return 'application/vnd.plotly.v1+json' in display ? `${text}: you cannot see it. Matplotlib's are shown.` : text;
}

/** Describes a Python cell for a model. With `images`, its pictures are put there and the text refers to them. */
export function cellToText(result: CellResult, others: string[], maxChars: number, images?: ReplyImages): string {
  const sections = [
    describeEnd(result),
    describeCalls(result.calls, result.status === 'ok', 400),
    ...others,
    result.displays.map((display) => describeDisplay(display, images)).join('\n'),
    result.displaysTruncated ? '(some displays were too large, and were dropped)' : '',
  ].filter(Boolean);
  return sections.length > 0 ? fitSections(sections, maxChars) : 'The cell ran, and showed nothing.';
}
