import { HardwallError, type Workspace } from '@hardwall/sdk';
import type { Shell, ShellOutputResult } from '@openai/agents';
import { stderrNote, exitCodeOf, shellLine } from '../shell-line.js';
import { fitText } from '../text/fit.js';
import { messageForModel } from '../text/host-paths.js';
import { textBudget } from '../text/result.js';

export interface ShellOptions {
  /** The longest that one command may take, within the workspace's own limit. The model may ask for less. Default 30,000. */
  timeoutMs?: number;
  /** The most characters kept of each stream. The model may ask for fewer. Default 16,000. */
  maxChars?: number;
}

/** Applies the limit that the model asked for, but only if it is lower than the app's. */
const lowerLimit = (limit: number, asked = 0): number => (asked >= 1 ? Math.min(Math.floor(asked), limit) : limit);

/** Adapts a workspace to the `shell` option of the Agents SDK's `shellTool`. Its image needs `sh`. */
export function shell(workspace: Workspace, { timeoutMs = 30_000, maxChars }: ShellOptions = {}): Shell {
  const budget = textBudget(maxChars);
  if (!Number.isInteger(timeoutMs) || timeoutMs < 1 || timeoutMs >= 2 ** 31) {
    throw new HardwallError(
      'INVALID_OPTIONS',
      `timeoutMs must be a whole number from 1 to 2147483647, not ${timeoutMs}.`,
    );
  }
  return {
    async run(action) {
      const allowedMs = lowerLimit(timeoutMs, action.timeoutMs);
      const outputChars = lowerLimit(budget, action.maxOutputLength);
      const output: ShellOutputResult[] = [];
      for (const line of action.commands) {
        // We time out through a signal, because `limits.timeoutMs` would override the workspace's own limit, even a
        // shorter one.
        const signal = AbortSignal.timeout(allowedMs);
        // Errors are caught, because a rejection would make the Agents SDK drop the output of the earlier commands.
        const result = await workspace.exec({ ...shellLine(line), signal }).catch((error: Error) => error);
        if (result instanceof Error) {
          output.push({
            stdout: '',
            stderr: fitText(messageForModel(result), outputChars),
            outcome: { type: 'exit', exitCode: null },
          });
          break;
        }
        const abortedByTimeout = result.status === 'cancelled' && signal.aborted;
        const timedOut = abortedByTimeout || result.status === 'timeout';
        const error = abortedByTimeout
          ? { name: 'TimeoutError', message: `The command ran for over ${allowedMs} ms.` }
          : result.error;
        output.push({
          stdout: fitText(result.stdout, outputChars),
          stderr: fitText(result.stderr + stderrNote({ ...result, error }), outputChars),
          outcome: timedOut ? { type: 'timeout' } : { type: 'exit', exitCode: exitCodeOf(result) },
        });
        if (timedOut) break;
      }
      // The API expects the action's own `maxOutputLength` to be echoed back.
      return { output, maxOutputLength: action.maxOutputLength };
    },
  };
}
