import type { RunOptions, RunResult, Sandbox } from '@hardwall/sdk';
import type { Executor } from '@cloudflare/codemode';
import { checkOptions, type CodeOptions } from '../code-tool.js';
import { toStructuredResult } from '../structured.js';
import { rejectionToText } from '../text/result.js';
import { environment, PAUSE } from './environment.js';

export type ExecutorOptions = Omit<CodeOptions, 'tools'>;

const PREFIXES = { warn: '[warn] ', error: '[error] ' };

/**
 * Runs the set-up code and then the model's code in one context. They are separate runs, so that the model's code is
 * parsed as it was written and errors report its own line numbers.
 */
async function runWithSetup(
  setup: string,
  sandbox: Sandbox,
  code: string,
  { check, ...options }: RunOptions,
): Promise<RunResult> {
  await using context = await sandbox.context(options);
  const prepared = await context.run(setup, { check: () => true });
  if (prepared.status !== 'ok') throw new Error(`A provider's prelude failed: ${prepared.error.message}`);
  const result = await context.run(code, { check });
  return { ...result, logs: [...prepared.logs, ...result.logs], calls: [...prepared.calls, ...result.calls] };
}

/** Creates an executor for Cloudflare's Code Mode. Its `execute` never throws, and reports any failure as `error`. */
export function executor(sandbox: Sandbox, { maxChars, ...options }: ExecutorOptions = {}): Executor {
  checkOptions({ ...options, maxChars });
  return {
    async execute(code, providersOrFns, executeOptions) {
      try {
        const providers = Array.isArray(providersOrFns) ? providersOrFns : [{ name: 'codemode', fns: providersOrFns }];
        const { tools, setup } = environment(providers, executeOptions?.connectors ?? []);
        const runOptions = { ...options, tools };
        const result = await (setup ? runWithSetup(setup, sandbox, code, runOptions) : sandbox.run(code, runOptions));
        const { logs, value, failure } = toStructuredResult(result, PREFIXES, { code, maxChars });
        if (result.status === 'ok') return { result: value, logs };
        return { result: undefined, error: result.error.message === PAUSE ? PAUSE : failure, logs };
      } catch (error) {
        return { result: undefined, error: rejectionToText(error, { maxChars }) };
      }
    },
  };
}
