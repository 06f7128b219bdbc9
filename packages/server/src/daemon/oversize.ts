import type { ExecResult, RunResult } from '@hardwall/sdk';

/** The result to send in place of one that is over a limit of the policy. It keeps the record of calls. */
export function oversize(
  result: RunResult | ExecResult,
  maxBytes: number,
  limit = 'responseBytes',
): RunResult | ExecResult {
  const message = `The result is over the daemon's limit of ${maxBytes} bytes (policy.${limit}). Give less output.`;
  const failure = {
    status: 'output-too-large',
    error: { name: 'RangeError', message, limit },
  } as const;
  if ('phase' in result) {
    return { ...result, ...failure, stdout: '', stderr: '', stdoutTruncated: true, stderrTruncated: true, files: {} };
  }
  const { tier, escalation, runId, calls, usage, logs, logsTruncated } = result;
  const cut = logsTruncated || logs.length > 0;
  return {
    ...failure,
    tier,
    ...(escalation && { escalation }),
    logs: [],
    logsTruncated: cut,
    ...(result.files && { files: {} }),
    ...('displays' in result && { displays: [], displaysTruncated: true }),
    ...('variablesLost' in result && { variablesLost: true }),
    ...(runId && { runId }),
    calls,
    usage,
  };
}
