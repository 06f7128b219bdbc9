// The methods of `performance` for marks and measures.

import { domException } from './dom-exception.js';
import { host } from './scope.js';

interface Entry {
  name: string;
  entryType: 'mark' | 'measure';
  startTime: number;
  duration: number;
  detail: unknown;
}

/** A time in milliseconds, or the name of a mark. */
type Moment = number | string;
type Span = { start?: Moment; end?: Moment; duration?: number; detail?: unknown };

let entries: Entry[] = [];

function record(entry: Entry): Entry {
  entries.push(entry);
  return entry;
}

function timeOf(moment: Moment): number {
  if (typeof moment === 'number') return moment;
  const mark = entries.findLast(({ name, entryType }) => entryType === 'mark' && name === moment);
  if (!mark) throw domException(`The "${moment}" performance mark has not been set`, 'SyntaxError');
  return mark.startTime;
}

const matcher = (type?: string, name?: string) => (entry: Entry) =>
  (type ?? entry.entryType) === entry.entryType && (name ?? entry.name) === entry.name;

const find = (type?: string, name?: string): Entry[] =>
  entries.filter(matcher(type, name)).sort((a, b) => a.startTime - b.startTime);

function clear(type: string, name?: string): void {
  const matches = matcher(type, name);
  entries = entries.filter((entry) => !matches(entry));
}

export const userTiming = {
  mark(name: string, { startTime = host.now(), detail = null as unknown } = {}): Entry {
    return record({ name, entryType: 'mark', startTime, duration: 0, detail });
  },
  measure(name: string, from?: string | Span, to?: string): Entry {
    const { start, end, duration, detail = null }: Span = typeof from === 'object' ? from : { start: from, end: to };
    const lasts = start !== undefined && duration !== undefined;
    const endTime = end !== undefined ? timeOf(end) : lasts ? timeOf(start) + duration : host.now();
    const startTime = start !== undefined ? timeOf(start) : endTime - (duration ?? endTime);
    return record({ name, entryType: 'measure', startTime, duration: endTime - startTime, detail });
  },
  getEntries: () => find(),
  getEntriesByType: (type: string) => find(type),
  getEntriesByName: (name: string, type?: string) => find(type, name),
  clearMarks: (name?: string) => clear('mark', name),
  clearMeasures: (name?: string) => clear('measure', name),
};
