import type { Workspace } from '@hardwall/sdk';
import type { Shell, ShellOutputResult } from '@openai/agents';
import { endingNote, exitCodeOf, shellLine } from '../shell-line.js';
import { fitText } from '../text/fit.js';
import { textBudget } from '../text/result.js';

export interface ShellOptions {
  /** The longest that one command may take. The model may ask for less. Default 30,000. */
  timeoutMs?: number;
  /** The most characters kept of each stream. The model may ask for fewer. Default 16,000. */
  maxChars?: number;
}

/** A workspace as the `shell` of the Agents SDK's `shellTool`. Its image needs `sh`. */
export function shell(workspace: Workspace, { timeoutMs = 30_000, maxChars }: ShellOptions = {}): Shell {
  const budget = textBudget(maxChars);
  return {
    async run(action) {
      const limits = { timeoutMs: Math.min(action.timeoutMs || Infinity, timeoutMs) };
      const kept = Math.min(action.maxOutputLength || Infinity, budget);
      const output: ShellOutputResult[] = [];
      for (const line of action.commands) {
        // A rejection would make the SDK drop the output of the commands that have run.
        const result = await workspace.exec({ ...shellLine(line), limits }).catch((error: Error) => error);
        if (result instanceof Error) {
          output.push({ stdout: '', stderr: fitText(result.message, kept), outcome: { type: 'exit', exitCode: null } });
          break;
        }
        output.push({
          stdout: fitText(result.stdout, kept),
          stderr: fitText(result.stderr + endingNote(result), kept),
          outcome: result.status === 'timeout' ? { type: 'timeout' } : { type: 'exit', exitCode: exitCodeOf(result) },
        });
        if (result.status === 'timeout') break;
      }
      // The API wants the action's own figure back.
      return { output, maxOutputLength: action.maxOutputLength };
    },
  };
}
