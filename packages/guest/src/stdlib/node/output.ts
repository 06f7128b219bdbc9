// Turns what a program writes to `process.stdout` and `process.stderr` into log entries, one for each line.

import type { LogLevel } from '@hardwall/protocol/records';
import { host } from '../scope.js';

export type OutputLevel = 'log' | 'error';

/** The text since the last line break. Only one stream has any, so that entries keep the order of the writes. */
let unfinished = '';
let unfinishedLevel: OutputLevel = 'log';

export function flush(): void {
  // The core begins each entry with what `takeLine` gives.
  if (unfinished) host.log(unfinishedLevel, '');
}

export function takeLine(level: LogLevel): string {
  const stream = level === 'warn' || level === 'error' ? 'error' : 'log';
  if (stream !== unfinishedLevel) flush();
  const line = unfinished;
  unfinished = '';
  return line;
}

export function writeOutput(level: OutputLevel, text: string): void {
  if (level !== unfinishedLevel) flush();
  unfinishedLevel = level;
  let start = 0;
  for (let end; host.logRoom() >= 0 && (end = text.indexOf('\n', start)) >= 0; start = end + 1)
    host.log(level, text.slice(start, end));
  unfinished += text.slice(start);
  // Between runs there is no room, so text is never carried into the next run.
  if (unfinished.length > host.logRoom()) flush();
}
