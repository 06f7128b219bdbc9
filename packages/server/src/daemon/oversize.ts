import type { ExecResult, RunResult } from '@hardwall/sdk';

/** The result to send in place of one that is over `responseBytes`. It keeps the record of what the program did. */
export function oversize(result: RunResult | ExecResult, responseBytes: number): RunResult | ExecResult {
  const message = `The result is over the daemon's limit of ${responseBytes} bytes (policy.responseBytes). Give less output.`;
  const failure = {
    status: 'output-too-large',
    error: { name: 'RangeError', message, limit: 'responseBytes' },
  } as const;
  if ('phase' in result) {
    return { ...result, ...failure, stdout: '', stderr: '', stdoutTruncated: true, stderrTruncated: true, files: {} };
  }
  const { tier, escalation, calls, usage, logs, logsTruncated } = result;
  const cut = logsTruncated || logs.length > 0;
  return { ...failure, tier, ...(escalation && { escalation }), logs: [], logsTruncated: cut, calls, usage };
}
