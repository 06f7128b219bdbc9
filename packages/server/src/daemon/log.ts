import { notify } from '@hardwall/sdk/remote';
import type { LogRecord } from './types.js';

export type Log = (level: LogRecord['level'], event: string, fields?: Record<string, unknown>) => void;

/** Lines past this are dropped, so that a stalled log collector cannot grow the daemon. */
const MAX_UNWRITTEN_BYTES = 4 * 1024 * 1024;

function toStandardOutput(record: LogRecord): void {
  if (process.stdout.writableLength < MAX_UNWRITTEN_BYTES) process.stdout.write(`${JSON.stringify(record)}\n`);
}

export function makeLog(write: (record: LogRecord) => void = toStandardOutput): Log {
  return (level, event, fields) => notify('log', write, { time: new Date().toISOString(), level, event, ...fields });
}
