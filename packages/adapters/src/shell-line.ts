import { constants } from 'node:os';
import type { ExecResult } from '@hardwall/sdk';

/** Models write for bash, so that reads the line where the image has it. The line is an argument, never spliced in. */
export const shellLine = (line: string): { command: string; args: string[] } => ({
  command: 'sh',
  args: ['-c', 'exec "$(command -v bash || echo sh)" -c -- "$1"', 'sh', line],
});

/** As a shell reports it, and never 0 for a command that failed. */
export function exitCodeOf({ status, exitCode, signal }: ExecResult): number {
  if (status === 'ok') return 0;
  return exitCode || (signal ? 128 + (constants.signals[signal as NodeJS.Signals] ?? 0) : 1);
}

/** Lines for stderr, on what the exit code and the streams cannot tell: a limit, or a cut. */
export function endingNote({
  error,
  stdoutTruncated,
  stderrTruncated,
}: Pick<ExecResult, 'error' | 'stdoutTruncated' | 'stderrTruncated'>): string {
  const notes = [
    stdoutTruncated && 'stdout was too long, so its middle is missing.',
    stderrTruncated && 'stderr was too long, so its middle is missing.',
    error && (error.name !== 'ExitError' || error.limit) && error.message,
  ];
  return notes.map((note) => (note ? `\nhardwall: ${note}` : '')).join('');
}
