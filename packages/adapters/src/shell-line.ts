import { constants } from 'node:os';
import type { ExecResult } from '@hardwall/sdk';

/**
 * Returns a command that runs a line of shell. It uses bash if the image has it, because models write for bash. The
 * line is passed as an argument, and is never spliced into the script.
 */
export const shellLine = (line: string): { command: string; args: string[] } => ({
  command: 'sh',
  args: ['-c', 'exec "$(command -v bash || echo sh)" -c -- "$1"', 'sh', line],
});

/** Returns the exit code as a shell would report it. It is never 0 for a command that failed. */
export function exitCodeOf({ status, exitCode, signal }: ExecResult): number {
  if (status === 'ok') return 0;
  return exitCode || (signal ? 128 + (constants.signals[signal as NodeJS.Signals] ?? 0) : 1);
}

/**
 * Returns lines to append to stderr for what the exit code cannot say: that a limit was hit, or output was truncated.
 */
export function stderrNote({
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
