import { DEFAULT_LIMITS, type Limits } from '@hardwall/protocol';
import type { Relay } from '../calls/relay.js';
import type { FileToWrite } from '../exec/file-requests.js';
import { EXEC_LIMITS, inputFiles } from '../exec/job.js';
import { entryPath } from '../exec/paths.js';
import type { ExecLimits } from '../exec/types.js';
import type { LifecycleSettings } from '../lifecycle/lifecycle.js';
import type { Networked } from '../network/gateway.js';
import { defined } from '../options/parse.js';
import { encodeData, requireCode, type Job } from '../run/job.js';
import { buildToolTable } from '../tools/table.js';
import type { PythonOptions } from './types.js';

/** A cell's options. Those of its container are ignored if it runs in a workspace. */
export type CellRequest = Networked<Omit<PythonOptions, 'language'>> & { relay?: Relay | undefined };

export interface CellJob extends LifecycleSettings, Pick<Job, 'code' | 'data' | 'outputs'> {
  options: CellRequest;
  limits: Limits & ExecLimits;
  files: FileToWrite[];
}

/** In Python the caller's names hide the built-ins, as the cell's own would. */
const NO_NAMES = new Set<string>();

export function resolveCellLimits(given: CellRequest['limits']): CellJob['limits'] {
  const limits = { ...DEFAULT_LIMITS, ...EXEC_LIMITS, ...(defined(given) as Partial<CellJob['limits']>) };
  return { cpuMs: limits.timeoutMs * Math.ceil(limits.cpus), ...limits };
}

/** `sizes` are the limits of the cell's workspace. */
export function makeCellJob(code: string, options: CellRequest, sizes?: CellRequest['limits']): CellJob {
  requireCode(code);
  const limits = resolveCellLimits({ ...options.limits, ...sizes });
  const table = buildToolTable(options.tools, NO_NAMES);
  return {
    code,
    options,
    limits,
    table,
    described: { code, language: 'python' },
    data: encodeData(options, table, limits, NO_NAMES),
    files: inputFiles(options.files),
    outputs: (options.outputs ?? []).map((glob) => entryPath(glob, 'outputs')),
  };
}
