import { createSandbox, describeTools, HardwallError, type RunOptions, type Sandbox, type Tools } from '@hardwall/sdk';
import { z } from 'zod';
import { rejectionToText, resultToText, textBudget } from './text/result.js';

/** Run options for every program that the model writes. The model chooses none of them. */
export interface CodeOptions extends Omit<RunOptions, 'signal' | 'retainHandles'> {
  /** The most characters of a result that the model is given. Default 16,000. */
  maxChars?: number;
}

/** When the adapter is made. Found during a run, a mistake of the app's would be told only to the model. */
export function checkOptions({ maxChars, ...options }: CodeOptions): void {
  textBudget(maxChars);
  const { signal, retainHandles } = options as RunOptions;
  if (signal || retainHandles) {
    throw new HardwallError(
      'INVALID_OPTIONS',
      'an adapter takes neither `signal` nor `retainHandles`. Cancel through the framework, or close the sandbox.',
    );
  }
  // A sandbox checks run options as its defaults, and starts nothing.
  void createSandbox(options).close();
}

export const codeInput = z.object({ code: z.string().describe('JavaScript or TypeScript') });

export const HOW_TO_WRITE_CODE =
  'Runs JavaScript or TypeScript in a sandbox, and gives back what it returns and logs. Top-level `await` and ' +
  '`return` work. It is not Node, and nothing lasts between runs. Loop, join and filter in code, overlap calls with ' +
  'Promise.all, and return only what you need.';

export function codeDescription(tools: Tools | undefined, introduction = HOW_TO_WRITE_CODE): string {
  const declarations = tools && describeTools(tools);
  return declarations
    ? `${introduction}\n\nThe code can call these, and must await them:\n${declarations}`
    : introduction;
}

/** Never rejects: a model needs to hear which calls took effect, whoever was at fault. */
export async function runForModel(
  sandbox: Sandbox,
  code: string,
  { maxChars, ...options }: CodeOptions & Pick<RunOptions, 'signal'>,
): Promise<{ text: string; failed: boolean; cause?: unknown }> {
  try {
    const result = await sandbox.run(code, options);
    return { text: resultToText(result, { code, maxChars }), failed: result.status !== 'ok', cause: result };
  } catch (error) {
    return { text: rejectionToText(error, { maxChars }), failed: true, cause: error };
  }
}

/** For frameworks that mark a tool call as failed when it throws. The error's `cause` is the result or rejection. */
export async function runOrThrow(...args: Parameters<typeof runForModel>): Promise<string> {
  const { text, failed, cause } = await runForModel(...args);
  if (failed) throw new Error(text, { cause });
  return text;
}
