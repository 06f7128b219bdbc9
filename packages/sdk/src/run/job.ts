import { byteLength, codecFault, packValue, RESERVED_GLOBALS, toCallFailure } from '@hardwall/protocol';
import type { Lifetime, Limits } from '@hardwall/protocol';
import { encodeForGuest } from '../calls/wire.js';
import { resolveLimits } from '../options/merge.js';
import { invalidOptions } from '../options/parse.js';
import type { RunOptions } from '../options/types.js';
import { buildToolTable, type ToolTable } from '../tools/table.js';
import type { Opening } from './exchange.js';

/** A run's options, checked against each other and with its data copied, so that later changes do not reach it. */
export interface Job {
  options: RunOptions;
  limits: Limits;
  table: ToolTable;
  code: string;
  modules: Record<string, string>;
  globals: string[];
  payload: Uint8Array[];
  /** What it holds in memory while it waits. */
  bytes: number;
}

/** A value that cannot cross, or is too large, is the caller's mistake. */
export function packOption(value: unknown, name: string, limits: Limits): Uint8Array[] {
  try {
    return packValue(encodeForGuest(value, name, limits.payloadBytes));
  } catch (error) {
    const { message } = toCallFailure(error);
    throw invalidOptions(codecFault(error) ? message : `${name} could not be read: ${message}`, error);
  }
}

function checkGlobalNames(names: string[], table: ToolTable): void {
  if (names.length === 0) return;
  const tools = new Set(table.manifest.flatMap(({ keys }) => keys));
  for (const name of names) {
    const taken = RESERVED_GLOBALS.has(name) ? 'a global that a guest already has' : tools.has(name) && 'a tool';
    if (taken) throw invalidOptions(`globals.${name} has the name of ${taken}. Rename it.`);
  }
}

export function makeJob(code: string, options: RunOptions): Job {
  if (typeof code !== 'string')
    throw invalidOptions(`code must be a string, and is ${code === null ? 'null' : typeof code}.`);
  const limits = resolveLimits(options.limits);
  const table = buildToolTable(options.tools, RESERVED_GLOBALS);
  const modules = { ...options.modules };
  let bytes = code.length;
  for (const [specifier, source] of Object.entries(modules)) {
    bytes += source.length;
    if (Buffer.byteLength(source) <= limits.sourceBytes) continue;
    throw invalidOptions(`the module "${specifier}" is over ${limits.sourceBytes} bytes. Raise limits.sourceBytes.`);
  }

  const named = Object.entries(options.globals ?? {});
  const globals = named.map(([name]) => name);
  checkGlobalNames(globals, table);
  const payload = named.flatMap(([name, value]) => packOption(value, `globals.${name}`, limits));
  if (options.input !== undefined) {
    globals.push('input');
    payload.push(...packOption(options.input, 'input', limits));
  }
  return { options, limits, table, code, modules, globals, payload, bytes: bytes + byteLength(payload) };
}

export function openingOf(job: Job, lifetime: Lifetime, last: boolean): Opening {
  const { code, modules, globals, options, table, payload } = job;
  const { cpuMs, memoryMb, payloadBytes, logBytes } = job.limits;
  const switches = { fetch: Boolean(options.fetch), freezeIntrinsics: options.freezeIntrinsics ?? false };
  const limits = { cpuMs, memoryMb, payloadBytes, logBytes };
  return {
    message: { type: 'run', code, modules, globals, tools: table.manifest, ...switches, lifetime, last, limits },
    payload,
  };
}
