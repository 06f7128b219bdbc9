// The public methods for Python, local or remote. They merge the options with the sandbox's defaults.

import { invalidOptions } from '@hardwall/protocol';
import { withDefaults } from '../exec/job.js';
import type { ExecDefaults } from '../exec/types.js';
import type { Executor } from '../executor.js';
import { withGateway } from '../network/public.js';
import { mergeOptions } from '../options/merge.js';
import { defined, omit, parseOptions, pick } from '../options/parse.js';
import type { RunOptions } from '../options/types.js';
import { publicWorkspace } from '../workspace/public.js';
import { withSnapshot } from '../workspace/snapshots.js';
import type { CellRequest } from './job.js';
import {
  CELL_LIMITS,
  cellOptions,
  fromOption,
  INTERPRETER_LIMITS,
  parseCellOptions,
  pythonOptions,
} from './schemas.js';
import type { CellResult, PythonContext, PythonOptions } from './types.js';

/** The sandbox's other defaults for runs, such as `fetch` and `limits.memoryMb`, are for isolates. */
const RUN_DEFAULTS = ['input', 'globals', 'tools', 'approve', 'toJSON', 'check', 'signal', 'onLog', 'onEvent'];
const CONTAINER_OPTIONS = ['image', 'env', 'seccomp'];

export class Python {
  readonly #executor: Executor;
  readonly #defaults: RunOptions;
  readonly #execDefaults: ExecDefaults;

  constructor(executor: Executor, defaults: RunOptions, execDefaults: ExecDefaults) {
    this.#executor = executor;
    this.#execDefaults = execDefaults;
    const limits = {
      ...pick(execDefaults.limits, INTERPRETER_LIMITS),
      ...pick(defaults.limits, [...CELL_LIMITS, 'idleMs']),
    };
    this.#defaults = { ...pick(execDefaults, CONTAINER_OPTIONS), ...pick(defaults, RUN_DEFAULTS), limits };
  }

  run(code: string, given: PythonOptions): Promise<CellResult> {
    return this.#executor.cell(code, this.#merge(given));
  }

  async open({ from, ...own }: PythonOptions & { from?: string }): Promise<PythonContext> {
    parseOptions(fromOption, { from });
    const { from: _, ...given } = await withSnapshot(
      this.#executor.snapshots,
      { ...defined(own), from },
      INTERPRETER_LIMITS,
    );
    // These three apply once, when the context opens. The other options are the defaults of its cells.
    const { input, globals, files, ...options } = this.#merge(given);
    const each = { ...omit(options, CONTAINER_OPTIONS), limits: pick(options.limits, CELL_LIMITS) };
    const limits = pick(options.limits, [...INTERPRETER_LIMITS, 'queueMs']);
    const container = {
      ...pick(options, [...CONTAINER_OPTIONS, 'signal', 'gateway']),
      files,
      from,
      limits,
      language: 'python',
    };
    const open = await this.#executor.openWorkspace(withDefaults(this.#execDefaults, container), 'interpreter');
    try {
      // An empty cell starts the interpreter, so that an image without Python is reported here.
      const first = {
        ...pick(each, ['tools', 'toJSON', 'signal', 'gateway']),
        input,
        globals,
        limits: omit(each.limits, ['timeoutMs', 'cpuMs']),
      };
      const { status, error } = { error: undefined, ...(await open.cell('', first)) };
      options.signal?.throwIfAborted();
      if (status !== 'ok') throw invalidOptions(`the context's globals could not be set: ${error?.message}`);
    } catch (error) {
      await open.close();
      throw error;
    }
    const run = async (code: string, cell?: object): Promise<unknown> =>
      open.cell(code, mergeOptions(each, this.#parse(cellOptions, cell)));
    return {
      run: run as PythonContext['run'],
      workspace: publicWorkspace(open),
      close: open.close,
      [Symbol.asyncDispose]: open.close,
    };
  }

  #merge(given: PythonOptions): CellRequest {
    const { language: _, ...own } = withGateway(this.#parse(pythonOptions, given));
    return { ...mergeOptions(this.#defaults, own), env: { ...this.#execDefaults.env, ...own.env } };
  }

  #parse<T extends object>(schema: typeof cellOptions | typeof pythonOptions, given: T | undefined): T {
    this.#executor.scope.requireOpen();
    return parseCellOptions(schema, given);
  }
}
