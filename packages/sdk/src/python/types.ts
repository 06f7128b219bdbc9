import type { Limits } from '@hardwall/protocol/limits';
import type { ExecLimits, ExecRequest } from '../exec/types.js';
import type { RunId, RunResult } from '../lifecycle/result.js';
import type { Optional } from '../options/callbacks.js';
import type { ContextOptions } from '../options/types.js';
import type { Workspace } from '../workspace/types.js';

/** One output of a cell, in each form that it has. Its HTML, SVG and JavaScript are the guest's, and are untrusted. */
export interface Display {
  'text/plain'?: string;
  'text/html'?: string;
  'text/markdown'?: string;
  'text/latex'?: string;
  'image/svg+xml'?: string;
  'image/png'?: Uint8Array;
  'image/jpeg'?: Uint8Array;
  /** JSON types, such as Plotly's, are data. Other pictures and PDF are bytes, and all else is text. */
  [mimeType: string]: unknown;
}

export interface CellReport {
  /** The cell's rich outputs in order, with that of its last expression at the end. */
  displays: Display[];
  /** Whether any display was left out, or reduced to its text, to fit `payloadBytes`. */
  displaysTruncated: boolean;
  /** Present if the last expression is data that does not fit `payloadBytes`, so that there is no `value`. */
  valueTooLarge?: true;
  /** Present if the interpreter has ended since the last result. Its files are kept. */
  variablesLost?: true;
}

export type CellResult<T = unknown> = RunResult<T> & RunId & CellReport;

/** The sizes of an interpreter's container, which cannot change from cell to cell. */
export type InterpreterLimits = Pick<ExecLimits, 'memoryMb' | 'cpus' | 'pids' | 'diskMb' | 'transferBytes'> &
  Pick<Limits, 'idleMs'>;

/** What may differ between the cells of one Python context. */
export interface CellOptions<T = unknown> extends Pick<
  ContextOptions<T>,
  | 'trust'
  | 'input'
  | 'globals'
  | 'tools'
  | 'approve'
  | 'toJSON'
  | 'files'
  | 'outputs'
  | 'check'
  | 'signal'
  | 'onLog'
  | 'onEvent'
> {
  limits?: Optional<Omit<Limits, keyof InterpreterLimits>> | undefined;
}

export interface PythonOptions<T = unknown>
  extends CellOptions<T>, Pick<ExecRequest, 'image' | 'env' | 'seccomp' | 'network'> {
  language: 'python';
  /** The sizes have a command's defaults, and the rest a run's. */
  limits?: Optional<Limits & InterpreterLimits> | undefined;
}

/** A Python interpreter in a container, whose variables and files last between cells. */
export interface PythonContext extends AsyncDisposable {
  /** Cells take turns, in the order that they were given. */
  run<T = unknown>(code: string, options?: CellOptions<T>): Promise<CellResult<T>>;
  /** The interpreter's container. Closing either one closes both. */
  readonly workspace: Workspace;
  close(): Promise<void>;
}
