import type { Sandbox } from '@hardwall/sdk';
import type { ExecutionResult, IsolateConfig, IsolateContext, IsolateDriver } from '@tanstack/ai-code-mode';
import { checkOptions, type CodeOptions } from '../code-tool.js';
import { toStructuredResult } from '../structured.js';
import { rejectionToText } from '../text/result.js';
import { toolOutput } from '../tool-output.js';

export type DriverOptions = Omit<CodeOptions, 'tools'>;

/** Code Mode recognises a log entry's level by these prefixes. */
const PREFIXES = { info: 'INFO: ', warn: 'WARN: ', error: 'ERROR: ' };

function createContext(
  sandbox: Sandbox,
  { maxChars, ...options }: DriverOptions,
  config: IsolateConfig,
): IsolateContext {
  const disposed = new AbortController();
  const tools = Object.fromEntries(
    Object.entries(config.bindings).map(([name, binding]) => [
      name,
      async (input = {}) => toolOutput(await binding.execute(input)),
    ]),
  );
  const limits = {
    ...(config.timeout !== undefined && { timeoutMs: config.timeout }),
    ...(config.memoryLimit !== undefined && { memoryMb: config.memoryLimit }),
    ...options.limits,
  };

  return {
    async execute<T>(code: string): Promise<ExecutionResult<T>> {
      try {
        const result = await sandbox.run(code, { ...options, tools, limits, signal: disposed.signal });
        const { logs, value, failure = '' } = toStructuredResult(result, PREFIXES, { code, maxChars });
        if (result.status === 'ok') return { success: true, value: value as T, logs };
        return { success: false, error: { name: result.error.name, message: failure, code: result.status }, logs };
      } catch (error) {
        const { name, code: errorCode } = error as NodeJS.ErrnoException;
        return { success: false, error: { name, message: rejectionToText(error, { maxChars }), code: errorCode } };
      }
    },
    dispose: async () => disposed.abort(),
  };
}

/** Creates a driver for TanStack AI's Code Mode. Each `execute` is a run in a fresh isolate. */
export function isolateDriver(sandbox: Sandbox, options: DriverOptions = {}): IsolateDriver {
  checkOptions(options);
  return { createContext: async (config) => createContext(sandbox, options, config) };
}
