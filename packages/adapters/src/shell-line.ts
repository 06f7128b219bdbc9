import type { ExecResult } from '@hardwall/sdk';

/**
 * Returns a command that runs a line of shell. It uses bash if the image has it, because models write for bash. The
 * line is passed as an argument, and is never spliced into the script.
 */
export const shellLine = (line: string): { command: string; args: string[] } => ({
  command: 'sh',
  args: ['-c', 'exec "$(command -v bash || echo sh)" -c -- "$1"', 'sh', line],
});

/** Linux's signals from 1 up, on both x86-64 and ARM64. The caller's system may number them otherwise, or lack them. */
const LINUX_SIGNALS = `HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP
  TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS`.split(/\s+/);

/** The runner names a real-time signal by its number, as in `SIG34`. */
function signalNumber(signal: string): number {
  const name = signal.slice('SIG'.length);
  return LINUX_SIGNALS.indexOf(name) + 1 || Number(name) || 0;
}

/** Returns the exit code as a shell would report it. It is never 0 for a command that failed. */
export function exitCodeOf({ status, exitCode, signal }: ExecResult): number {
  if (status === 'ok') return 0;
  return exitCode || (signal ? 128 + signalNumber(signal) : 1);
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
