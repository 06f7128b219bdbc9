import { createSandbox, describeTools, HardwallError, type RunOptions, type Sandbox } from '@hardwall/sdk';
import { z } from 'zod';
import { environmentText, hasNode } from './text/environment.js';
import { rejectionToText, resultToText, textBudget } from './text/result.js';

/** The run options for every program that the model writes. The model cannot change them. */
export interface CodeOptions extends Omit<RunOptions, 'signal' | 'retainHandles'> {
  /** The most characters of a result that the model is given. Default 16,000. */
  maxChars?: number;
}

/**
 * Validates the options when an adapter is created. If a mistake in them were found only during a run, the model would
 * be told of it and the app's developer would not.
 */
export function checkOptions({ maxChars, ...options }: CodeOptions): void {
  textBudget(maxChars);
  const { signal, retainHandles } = options as RunOptions;
  if (signal || retainHandles) {
    throw new HardwallError(
      'INVALID_OPTIONS',
      'an adapter takes neither `signal` nor `retainHandles`. Cancel through the framework, or close the sandbox.',
    );
  }
  // Creating a sandbox validates these options as its defaults. It starts no process.
  void createSandbox(options).close();
}

export const codeInput = z.object({ code: z.string().describe('JavaScript or TypeScript') });

/** The first paragraph of a code tool's description. */
export function howToWriteCode(options: RunOptions): string {
  return (
    'Runs JavaScript or TypeScript in a sandbox, and gives back what it returns and logs. Top-level `await` and ' +
    `\`return\` work. ${hasNode(options) ? 'Nothing' : 'It is not Node, and nothing'} lasts between runs. Loop, join ` +
    'and filter in code, overlap calls with Promise.all, and return only what you need.'
  );
}

/** The most characters that a description spends on what is not a tool. */
const ENVIRONMENT_CHARS = 8000;

/** Describes a code tool whose runs have these options, with the sandbox's defaults already among them. */
export function codeDescription(options: RunOptions, introduction = howToWriteCode(options)): string {
  const declarations = options.tools && describeTools(options.tools);
  return [
    introduction,
    environmentText(options, ENVIRONMENT_CHARS),
    declarations && `The code can call these, and must await them:\n${declarations}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/**
 * Runs code and describes the outcome for a model. It never rejects, because the model must learn which tool calls took
 * effect even when the sandbox itself failed.
 */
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

/**
 * Like `runForModel`, for frameworks that expect a failed tool to throw. The error's `cause` is the result or
 * rejection.
 */
export async function runOrThrow(...args: Parameters<typeof runForModel>): Promise<string> {
  const { text, failed, cause } = await runForModel(...args);
  if (failed) throw new Error(text, { cause });
  return text;
}
