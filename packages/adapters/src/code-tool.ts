import { randomUUID } from 'node:crypto';
import {
  createSandbox,
  describeTools,
  HardwallError,
  type PausedResult,
  type RunOptions,
  type RunResult,
  type Sandbox,
} from '@hardwall/sdk';
import { z } from 'zod';
import { environmentText, hasNode } from './text/environment.js';
import { rejectionToText, resultToText, textBudget, type TextOptions } from './text/result.js';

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

/** What became of a program, in words for a model. The `cause` is the result or the rejection. */
export interface Outcome {
  text: string;
  failed: boolean;
  cause?: unknown;
}

/** It never rejects, because the model must learn which tool calls took effect even when the sandbox itself failed. */
export async function outcomeOf(run: () => Promise<RunResult | PausedResult>, options: TextOptions): Promise<Outcome> {
  try {
    const result = await run();
    return { text: resultToText(result, options), failed: !['ok', 'paused'].includes(result.status), cause: result };
  } catch (error) {
    return { text: rejectionToText(error, options), failed: true, cause: error };
  }
}

/** The id of a durable run that a code tool starts is this and a random part. */
export const RUN_ID_PREFIX = 'code-tool-';

/** Runs code and describes the outcome for a model. */
export function runForModel(
  sandbox: Sandbox,
  code: string,
  { maxChars, durable = false, ...options }: CodeOptions & Pick<RunOptions, 'signal'> & { durable?: boolean },
): Promise<Outcome> {
  const start = (): Promise<RunResult | PausedResult> =>
    durable
      ? sandbox.run(code, { ...options, durable, runId: RUN_ID_PREFIX + randomUUID() })
      : sandbox.run(code, options);
  return outcomeOf(start, { code, maxChars });
}

/** For frameworks that expect a failed tool to throw. */
export function textOrThrow({ text, failed, cause }: Outcome): string {
  if (failed) throw new Error(text, { cause });
  return text;
}
