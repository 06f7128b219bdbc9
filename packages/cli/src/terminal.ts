import { EXIT } from './exit.js';

/** Matches control characters other than tabs and line ends, and the Unicode marks that reorder text on the screen. */
const CONTROL_CHARACTERS = /(?![\t\n]|\r\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/**
 * Escapes the characters that a terminal would act on. It does so for pipes too, since they often lead to a terminal.
 */
export function escapeControls(text: string): string {
  return text.replace(CONTROL_CHARACTERS, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function print(text: string): void {
  process.stdout.write(`${escapeControls(text)}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${escapeControls(text)}\n`);
}

const stop = new AbortController();

/**
 * Stops the work when stdout or stderr fails. If the reader merely closed the pipe, as `head` does, no error is
 * printed.
 */
export function handleOutputErrors(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      stop.abort(error);
      if (error.code === 'EPIPE' || stream === process.stderr) return;
      printError(`hardwall: cannot write the output: ${error.message}`);
      process.once('exit', () => (process.exitCode = EXIT.usage));
    });
  }
}

/** Returns a signal that aborts on Ctrl-C, on SIGTERM or when the output closes. A second Ctrl-C exits at once. */
export function stopSignal(...others: NodeJS.Signals[]): AbortSignal {
  for (const name of ['SIGINT', 'SIGTERM', ...others]) process.once(name, () => stop.abort());
  return stop.signal;
}

export function outputIsClosed(): boolean {
  return (stop.signal.reason as NodeJS.ErrnoException | undefined)?.code === 'EPIPE';
}
