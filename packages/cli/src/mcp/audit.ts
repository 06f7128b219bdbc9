import { appendFileSync, closeSync, constants, fchmodSync, fstatSync, openSync } from 'node:fs';
import { getSystemErrorMessage } from 'node:util';
import { toJsonData } from '@hardwall/adapters';
import type { RunEvent } from '@hardwall/sdk';
import { UsageError } from '../exit.js';
import { escapeControls } from '../terminal.js';

export interface Audit extends Disposable {
  onEvent(event: RunEvent): void;
  /** Aborts when a line cannot be written. */
  failed: AbortSignal;
}

function cannotWrite(file: string, error: unknown): UsageError {
  const { errno, message } = error as NodeJS.ErrnoException;
  return new UsageError(`cannot write the audit file ${file}: ${errno ? getSystemErrorMessage(errno) : message}.`);
}

function openPrivately(file: string): number {
  if (file === '-') throw new UsageError('--audit needs a file: standard output carries the protocol.');
  // Without O_NONBLOCK, opening a named pipe would wait for its reader.
  const { O_WRONLY, O_APPEND, O_CREAT, O_NONBLOCK } = constants;
  try {
    const descriptor = openSync(file, O_WRONLY | O_APPEND | O_CREAT | O_NONBLOCK, 0o600);
    if (!fstatSync(descriptor).isFile()) throw new Error('it is not a regular file');
    fchmodSync(descriptor, 0o600);
    return descriptor;
  } catch (error) {
    throw cannotWrite(file, error);
  }
}

/** Appends each event as a line of JSON. It writes synchronously, so that a call's line is there before its tool starts. */
export function openAudit(file: string): Audit {
  let descriptor: number | undefined = openPrivately(file);
  const failure = new AbortController();
  return {
    failed: failure.signal,
    onEvent(event) {
      if (descriptor === undefined) return;
      try {
        appendFileSync(descriptor, `${escapeControls(JSON.stringify(toJsonData(event)))}\n`);
      } catch (error) {
        failure.abort(cannotWrite(file, error));
      }
    },
    [Symbol.dispose]() {
      closeSync(descriptor!);
      descriptor = undefined;
    },
  };
}
