import { invalidOptions, RESERVED_GLOBALS } from '@hardwall/protocol';
import { commandTools, withDefaults } from './exec/job.js';
import { commandOptions, execRequest, warmTarget, workspaceOptions } from './exec/schemas.js';
import type { ExecDefaults } from './exec/types.js';
import type { Executor } from './executor.js';
import { LocalExecutor } from './local.js';
import { DEFAULTS } from './options/effective.js';
import { mergeOptions } from './options/merge.js';
import { defined, parseOptions } from './options/parse.js';
import { contextOptions, contextRunOptions, runOptions, sandboxOptions } from './options/schemas.js';
import type { ContextRunOptions, RunOptions, SandboxOptions } from './options/types.js';
import { buildToolTable } from './tools/table.js';
import type { Context, Sandbox } from './types.js';
import { publicWorkspace } from './workspace/public.js';
import type { WorkspaceOptions } from './workspace/types.js';

/** Starts nothing until it is used. Any run option given here is the default for its runs. */
export function createSandbox(options?: SandboxOptions): Sandbox {
  const parsed = parseOptions(sandboxOptions, options);
  const { exec } = parseOptions(commandOptions, { exec: parsed.exec, images: parsed.images });
  // The default image is left to the executor, because a language's entry in `images` takes precedence over it.
  return publicSandbox(new LocalExecutor(parsed), parsed, defined({ ...exec, image: undefined }));
}

/**
 * The public methods of a sandbox, local or remote. Each validates its options, merges them with the defaults and
 * calls the executor.
 * @internal
 */
export function publicSandbox(executor: Executor, defaults: RunOptions, execDefaults: ExecDefaults): Sandbox {
  // Building the tables now reports a bad tool name where it was written, instead of at the first run.
  buildToolTable(defaults.tools, RESERVED_GLOBALS);
  commandTools(execDefaults);
  const parse: typeof parseOptions = (schema, given) => {
    executor.scope.requireOpen();
    return parseOptions(schema, given);
  };
  const close = (): Promise<void> => executor.close();
  const run = async (code: string, given?: RunOptions): Promise<unknown> =>
    executor.run(code, mergeOptions(defaults, parse(runOptions, given)));

  return {
    run: run as Sandbox['run'],
    exec: async (given) => executor.exec(withDefaults(execDefaults, parse(execRequest, given))),

    async context(given) {
      const { retainHandles: _, ...options } = mergeOptions(defaults, parse(contextOptions, given));
      const context = await executor.openContext(options);
      // These five apply once, when the context opens. The other options are the defaults of its runs.
      const {
        input: _input,
        globals: _globals,
        files: _files,
        tenant: _tenant,
        freezeIntrinsics: _freeze,
        ...each
      } = options;
      // A function that one run has declared may import a package in a later run, so the last list stays in force.
      let packages: RunOptions['packages'];
      const runInContext = async (code: string, own?: ContextRunOptions): Promise<unknown> => {
        const merged = mergeOptions(each, parse(contextRunOptions, own));
        return context.run(code, { ...merged, packages: (packages = merged.packages ?? packages) });
      };
      return { run: runInContext as Context['run'], close: context.close, [Symbol.asyncDispose]: context.close };
    },

    async workspace(given) {
      const { id, ...options } = parse<WorkspaceOptions & { id?: string }>(workspaceOptions, given);
      if (id === undefined) return publicWorkspace(await executor.openWorkspace(withDefaults(execDefaults, options)));
      if (Object.keys(options).length === 0) return publicWorkspace(await executor.findWorkspace(id));
      throw invalidOptions('id finds an open workspace, so it takes no other option.');
    },

    async invoke(executionId, path, args = []) {
      if (typeof path !== 'string' && !Array.isArray(path))
        throw invalidOptions("path must be a string such as 'counter.add', or an array of keys.");
      if (!Array.isArray(args)) throw invalidOptions('args must be an array.');
      return executor.invoke(executionId, path, args);
    },

    async warm(target) {
      if (typeof target === 'object')
        return executor.warm(withDefaults(execDefaults, parseOptions(warmTarget, target)));
      if (target === undefined || target === 'isolate' || target === 'container') return executor.warm(target);
      throw invalidOptions("warm() takes 'isolate', 'container' or { image, language, limits }.");
    },

    ...{ [DEFAULTS]: () => defaults },
    stats: () => executor.stats(),
    close,
    [Symbol.asyncDispose]: close,
  };
}
