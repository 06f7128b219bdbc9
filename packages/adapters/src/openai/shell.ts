import { HardwallError, type Workspace } from '@hardwall/sdk';
import type { Shell, ShellOutputResult } from '@openai/agents';
import { endingNote, exitCodeOf, shellLine } from '../shell-line.js';
import { fitText } from '../text/fit.js';
import { textBudget } from '../text/result.js';

export interface ShellOptions {
  /** The longest that one command may take, within the workspace's own limit. The model may ask for less. Default 30,000. */
  timeoutMs?: number;
  /** The most characters kept of each stream. The model may ask for fewer. Default 16,000. */
  maxChars?: number;
}

/** The model's figure counts only where it asks for less. */
const lower = (limit: number, asked = 0): number => (asked >= 1 ? Math.min(Math.floor(asked), limit) : limit);

/** A workspace as the `shell` of the Agents SDK's `shellTool`. Its image needs `sh`. */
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
      const allowedMs = lower(timeoutMs, action.timeoutMs);
      const kept = lower(budget, action.maxOutputLength);
      const output: ShellOutputResult[] = [];
      for (const line of action.commands) {
        // A signal, since `limits` would replace the workspace's own limit, even a shorter one.
        const signal = AbortSignal.timeout(allowedMs);
        // A rejection would make the SDK drop the output of the commands that have run.
        const result = await workspace.exec({ ...shellLine(line), signal }).catch((error: Error) => error);
        if (result instanceof Error) {
          output.push({ stdout: '', stderr: fitText(result.message, kept), outcome: { type: 'exit', exitCode: null } });
          break;
        }
        const late = result.status === 'cancelled' && signal.aborted;
        const timedOut = late || result.status === 'timeout';
        const error = late
          ? { name: 'TimeoutError', message: `The command ran for over ${allowedMs} ms.` }
          : result.error;
        output.push({
          stdout: fitText(result.stdout, kept),
          stderr: fitText(result.stderr + endingNote({ ...result, error }), kept),
          outcome: timedOut ? { type: 'timeout' } : { type: 'exit', exitCode: exitCodeOf(result) },
        });
        if (timedOut) break;
      }
      // The API wants the action's own figure back.
      return { output, maxOutputLength: action.maxOutputLength };
    },
  };
}
