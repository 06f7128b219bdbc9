import { encodedBytes, invalidOptions, packValue, RESERVED_GLOBALS } from '@hardwall/protocol';
import type { Encoded, InvokeMessage, Lifetime, Limits, RunMessage } from '@hardwall/protocol';
import { encodeOption } from '../calls/encoding.js';
import type { Journal, Recording } from '../calls/journal.js';
import type { Relay } from '../calls/relay.js';
import { entryPath } from '../exec/paths.js';
import { resolveLimits } from '../options/merge.js';
import type { RunOptions } from '../options/types.js';
import type { PackageSource } from '../npm/source.js';
import { buildToolTable, type ToolTable } from '../tools/table.js';
import { encodeFiles } from './files.js';

/** A caller cannot give these, since the public methods refuse unknown options. */
export type JobOptions = RunOptions & {
  relay?: Relay | undefined;
  journal?: Journal | undefined;
  recording?: Recording | undefined;
};

/** A run's options, checked against each other. Its data has been copied, so later changes do not reach the guest. */
export interface Job {
  code: string;
  options: JobOptions;
  limits: Limits;
  table: ToolTable;
  modules: Record<string, string>;
  /** Whether the guest has Node's modules, because the caller asked for them or for something that needs them. */
  node: boolean;
  /** The guest's globals, with `input` last. */
  data: [name: string, value: Encoded][];
  /** The lists of files to write before the program starts. */
  files: Encoded[];
  outputs: string[];
  /** It is set once the packages have been bundled. In a daemon, the relay has them instead. */
  packages?: PackageSource;
  /** What the job holds in memory while it waits. */
  bytes: number;
}

/** The frame that makes a runner start a program or call a retained function. */
export interface RunRequest {
  message: Omit<RunMessage, 'run'> | Omit<InvokeMessage, 'run'>;
  payload: Uint8Array[];
}

export function encodeData(
  { globals = {}, input, toJSON }: Pick<RunOptions, 'globals' | 'input' | 'toJSON'>,
  table: ToolTable,
  limits: Limits,
  reserved = RESERVED_GLOBALS,
): Job['data'] {
  const named = Object.entries(globals);
  const tools = new Set(named.length > 0 ? table.manifest.flatMap(({ keys }) => keys) : []);
  const data: Job['data'] = named.map(([name, value]) => {
    const taken = reserved.has(name) ? 'a global that a guest already has' : tools.has(name) && 'a tool';
    if (taken) throw invalidOptions(`globals.${name} has the name of ${taken}. Rename it.`);
    return [name, encodeOption(value, `globals.${name}`, limits.payloadBytes, toJSON)];
  });
  if (input !== undefined) data.push(['input', encodeOption(input, 'input', limits.payloadBytes, toJSON)]);
  return data;
}

export function requireCode(code: unknown): void {
  if (typeof code !== 'string')
    throw invalidOptions(`code must be a string, and is ${code === null ? 'null' : typeof code}.`);
}

export function makeJob(code: string, options: JobOptions): Job {
  requireCode(code);
  const limits = resolveLimits(options.limits);
  const table = options.journal?.table ?? buildToolTable(options.tools, RESERVED_GLOBALS);
  const modules = { ...options.modules };
  let bytes = code.length;
  for (const [specifier, source] of Object.entries(modules)) {
    bytes += source.length;
    if (Buffer.byteLength(source) <= limits.sourceBytes) continue;
    throw invalidOptions(`the module "${specifier}" is over ${limits.sourceBytes} bytes. Raise limits.sourceBytes.`);
  }
  const data = encodeData(options, table, limits);
  for (const [, value] of data) bytes += encodedBytes(value);
  const files = encodeFiles(options.files, limits.payloadBytes);
  for (const value of files) bytes += encodedBytes(value);
  const outputs = (options.outputs ?? []).map((glob) => entryPath(glob, 'outputs'));
  const node = Boolean(options.node || options.files || options.outputs || options.packages?.length);
  return { code, options, limits, table, modules, node, data, files, outputs, bytes };
}

/** `last` tells the runner that no run will follow, so it need not make another isolate. */
export function requestFor(job: Job, lifetime: Lifetime, last: boolean): RunRequest {
  const { code, modules, node, options, table, data, files, outputs } = job;
  const packages = (options.relay ?? job.packages)?.packageList ?? [];
  const inputs = { modules, globals: data.map(([name]) => name), fileLists: files.length, packages, outputs };
  const { cpuMs, memoryMb, payloadBytes, logBytes } = job.limits;
  const switches = {
    fetch: Boolean(options.fetch),
    freezeIntrinsics: options.freezeIntrinsics ?? false,
    node,
    toJSON: options.toJSON ?? false,
  };
  const limits = { cpuMs, memoryMb, payloadBytes, logBytes };
  const replay = options.recording?.replay;
  return {
    message: { type: 'run', code, ...inputs, tools: table.manifest, ...switches, lifetime, last, limits, replay },
    payload: [...data.map(([, value]) => value), ...files].flatMap(packValue),
  };
}
