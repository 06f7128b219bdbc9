import { invalidOptions, RESERVED_GLOBALS } from '@hardwall/protocol';
import { DurableRuns } from './durable/runs.js';
import type { ResumeOptions } from './durable/types.js';
import { commandTools, withDefaults } from './exec/job.js';
import { commandOptions, execRequest, snapshotArgument, warmTarget, workspaceOptions } from './exec/schemas.js';
import type { ExecDefaults } from './exec/types.js';
import type { Executor } from './executor.js';
import { bothListeners } from './lifecycle/events.js';
import { LocalExecutor } from './local.js';
import { withGateway } from './network/public.js';
import { DEFAULTS } from './options/effective.js';
import { mergeOptions } from './options/merge.js';
import { defined, parseOptions } from './options/parse.js';
import {
  contextOptions,
  contextRunOptions,
  idArgument,
  resumeOptions,
  sandboxOptions,
  startOptions,
} from './options/schemas.js';
import type { ContextOptions, ContextRunOptions, RunOptions, SandboxOptions } from './options/types.js';
import { isPython } from './python/language.js';
import { Python } from './python/public.js';
import { buildToolTable } from './tools/table.js';
import type { Context, Sandbox } from './types.js';
import { publicWorkspace } from './workspace/public.js';
import { withSnapshot } from './workspace/snapshots.js';
import type { WorkspaceOptions } from './workspace/types.js';

type StartOptions = RunOptions & { durable?: boolean; runId?: string; language?: string };

/**
 * The session of each JavaScript context. A Python context's is that of its workspace.
 * @internal
 */
export const contextIds = new WeakMap<object, string>();

/** Starts nothing until it is used. Any run option given here is the default for its runs. */
export function createSandbox(options?: SandboxOptions): Sandbox {
  const parsed = parseOptions(sandboxOptions, options);
  const { exec } = parseOptions(commandOptions, { exec: parsed.exec, images: parsed.images });
  const onEvent = bothListeners(parsed.onEvent, exec?.onEvent);
  // The default image is left to the executor, because a language's entry in `images` takes precedence over it.
  return publicSandbox(new LocalExecutor(parsed), parsed, defined({ ...exec, onEvent, image: undefined }));
}

/**
 * The public methods of a sandbox, local or remote. Each validates its options, merges them with the defaults and
 * calls the executor.
 * @internal
 */
export function publicSandbox(
  executor: Executor,
  defaults: RunOptions & Pick<SandboxOptions, 'runs'>,
  execDefaults: ExecDefaults,
): Sandbox {
  // Building the tables now reports a bad tool name where it was written, instead of at the first run.
  buildToolTable(defaults.tools, RESERVED_GLOBALS);
  commandTools(execDefaults);
  const parse: typeof parseOptions = (schema, given) => {
    executor.scope.requireOpen();
    return parseOptions(schema, given);
  };
  const durableRuns = new DurableRuns(executor, defaults.runs);
  const python = new Python(executor, defaults, execDefaults);
  const checkedId = (id: string): string => parse(idArgument, { runId: id }).runId;
  // Durable runs are given up first, since that takes the store.
  const close = (): Promise<void> => durableRuns.close()?.then(() => executor.close()) ?? executor.close();

  async function run(code: string, given?: RunOptions): Promise<unknown> {
    if (isPython(given)) return python.run(code, given);
    const { durable, runId, language: _, ...own } = parse<StartOptions>(startOptions, given);
    if (runId !== undefined && !durable) throw invalidOptions('runId names a durable run. Add durable: true.');
    if (durable && own.retainHandles)
      throw invalidOptions('a durable run keeps no isolate, so it cannot retainHandles.');
    const options = mergeOptions(defaults, own);
    return durable ? durableRuns.start(code, options, runId) : executor.run(code, options);
  }

  async function resume(runId: string, given?: ResumeOptions): Promise<unknown> {
    const { answers, ...own } = parse(resumeOptions, given);
    // The run has its own limits, and the sandbox's are only the defaults of new runs.
    return durableRuns.resume(checkedId(runId), { ...mergeOptions(defaults, own), limits: own.limits }, answers);
  }

  async function openContext(given?: ContextOptions & { language?: string }): Promise<Context> {
    const { language: _language, ...own } = parse(contextOptions, given);
    const { retainHandles: _, ...options } = mergeOptions(defaults, own);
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
    const opened = { run: runInContext as Context['run'], close: context.close, [Symbol.asyncDispose]: context.close };
    contextIds.set(opened, context.id);
    return opened;
  }

  return {
    run: run as Sandbox['run'],
    resume: resume as Sandbox['resume'],
    runs: {
      get: async (runId) => durableRuns.get(checkedId(runId)),
      list: async () => {
        executor.scope.requireOpen();
        return durableRuns.list();
      },
      delete: async (runId) => durableRuns.delete(checkedId(runId)),
    },
    exec: (async (given) =>
      executor.exec(withDefaults(execDefaults, withGateway(parse(execRequest, given))))) as Sandbox['exec'],

    context: (async (given?: ContextOptions) =>
      isPython(given) ? python.open(given) : openContext(given)) as Sandbox['context'],

    async workspace(given) {
      const { id, ...options } = withGateway(parse<WorkspaceOptions & { id?: string }>(workspaceOptions, given));
      if (id === undefined) {
        commandTools(options);
        const own = await withSnapshot(executor.snapshots, options);
        return publicWorkspace(await executor.openWorkspace(withDefaults(execDefaults, own)));
      }
      if (Object.keys(options).length === 0) return publicWorkspace(await executor.findWorkspace(id));
      throw invalidOptions('id finds an open workspace, so it takes no other option.');
    },

    snapshots: {
      list: async () => {
        executor.scope.requireOpen();
        return executor.snapshots.list();
      },
      delete: async (id) => executor.snapshots.delete(parse(snapshotArgument, { id }).id),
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
