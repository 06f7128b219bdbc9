import type { ExecResult } from '@hardwall/sdk';
import { LINUX_SIGNALS } from '@hardwall/sdk/internal';

/**
 * Returns a command that runs a line of shell. It uses bash if the image has it, because models write for bash. The
 * line is passed as an argument, and is never spliced into the script.
 */
export const shellLine = (line: string): { command: string; args: string[] } => ({
  command: 'sh',
  args: ['-c', 'exec "$(command -v bash || echo sh)" -c -- "$1"', 'sh', line],
});

/** The runner names a real-time signal by its number, as in `SIG34`. */
const signalNumber = (signal: string): number =>
  LINUX_SIGNALS.indexOf(signal) + 1 || Number(signal.slice('SIG'.length)) || 0;

/** Returns the exit code as a shell would report it. It is never 0 for a command that failed. */
export function exitCodeOf({ status, exitCode, signal }: ExecResult): number {
  if (status === 'ok') return 0;
  return exitCode || (signal ? 128 + signalNumber(signal) : 1);
}

/**
 * Returns lines to append to stderr for what the exit code cannot say: that a limit was hit, output was truncated, or
 * background processes were killed.
 */
export function stderrNote({
  error,
  stdoutTruncated,
  stderrTruncated,
  warning,
}: Pick<ExecResult, 'error' | 'warning' | 'stdoutTruncated' | 'stderrTruncated'>): string {
  const notes = [
    stdoutTruncated && 'stdout was too long, so its middle is missing.',
    stderrTruncated && 'stderr was too long, so its middle is missing.',
    error && (error.name !== 'ExitError' || error.limit) && error.message,
    warning,
  ];
  return notes.map((note) => (note ? `\nhardwall: ${note}` : '')).join('');
}
