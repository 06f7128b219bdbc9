import { EXIT } from './exit.js';

/** Control characters but tab and line ends, and the marks that reorder text on the screen. */
const ACTIVE = /(?![\t\n]|\r\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Spells out what a terminal would obey. It does so in a pipe too, since that often ends in a terminal. */
export function inert(text: string): string {
  return text.replace(ACTIVE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function print(text: string): void {
  process.stdout.write(`${inert(text)}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${inert(text)}\n`);
}

const stop = new AbortController();

/** A reader that has gone, as `head` does, ends the work without a message. */
export function survivePipeClosing(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      stop.abort(error);
      if (error.code === 'EPIPE' || stream === process.stderr) return;
      printError(`hardwall: cannot write the output: ${error.message}`);
      process.once('exit', () => (process.exitCode = EXIT.usage));
    });
  }
}

/** Aborts on Ctrl-C, on SIGTERM and when the output closes. A second Ctrl-C ends the process at once. */
export function stopSignal(...others: NodeJS.Signals[]): AbortSignal {
  for (const name of ['SIGINT', 'SIGTERM', ...others]) process.once(name, () => stop.abort());
  return stop.signal;
}

export function outputIsClosed(): boolean {
  return (stop.signal.reason as NodeJS.ErrnoException | undefined)?.code === 'EPIPE';
}
