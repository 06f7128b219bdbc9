// Which of a run's options are stored with it, and how they combine with those given when it is resumed.

import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import {
  invalidOptions,
  MIB,
  RESERVED_GLOBALS,
  type Encoded,
  type Limits,
  type ToolManifest,
} from '@hardwall/protocol';
import { EncodedValue, encodeOption } from '../calls/encoding.js';
import { resolveLimits } from '../options/merge.js';
import { defined } from '../options/parse.js';
import type { RunOptions } from '../options/types.js';
import { makeJob } from '../run/job.js';
import { buildToolTable, type ToolTable } from '../tools/table.js';
import { decodeStored, newHeader, PLAIN_OPTIONS, type Header } from './entries.js';
import type { History } from './history.js';
import type { RunsOptions } from './options.js';

const DEFAULTS = { expiryMs: 30 * 24 * 3_600_000, journalBytes: 64 * MIB };

/** All that a guest starts from. */
export type Program = { code: string } & Pick<RunOptions, 'input' | 'globals' | 'files' | 'modules'>;

type Unread = { input: Encoded | undefined; globals: Record<string, Encoded | undefined> };

const mapValues = <From, To>(object: Record<string, From>, map: (value: From) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, map(value)]));

/** Only these fields are taken, so that a daemon's store cannot slip in another option. */
export function programOf({ value }: Header): Program {
  const { code, input, globals, files, modules, encoded } = decodeStored(value!) as Program & { encoded?: Unread };
  if (!encoded) return { code, input, globals, files, modules };
  const wrap = (part: Encoded | undefined): unknown => part && new EncodedValue(part);
  return { code, input: wrap(encoded.input), globals: mapValues(encoded.globals, wrap), files, modules };
}

/** A daemon is given a client's values encoded, and stores them without reading them. */
function dataOf({ input, globals = {} }: RunOptions): { encoded: Unread } | undefined {
  const values = [input, ...Object.values(globals)].filter((value) => value !== undefined);
  if (values.length === 0 || !values.every((value) => value instanceof EncodedValue)) return undefined;
  const unwrap = (value: unknown): Encoded | undefined => (value as EncodedValue | undefined)?.encoded;
  return { encoded: { input: unwrap(input), globals: mapValues(globals, unwrap) } };
}

const storedFetch = ({ fetch = false }: RunOptions): Header['fetch'] =>
  typeof fetch === 'function' ? 'function' : fetch;

export function headerFor(code: string, options: RunOptions, runs: RunsOptions | undefined): Header {
  // This checks the options against each other, before anything is stored.
  const { table } = makeJob(code, options);
  const { input, globals, files, modules, packages = [], toJSON } = options;
  return newHeader({
    seed: randomBytes(32).toString('hex'),
    options: Object.fromEntries(Object.entries(options).filter(([key]) => Object.hasOwn(PLAIN_OPTIONS, key))),
    manifest: table.manifest,
    fetch: storedFetch(options),
    check: options.check !== undefined,
    packages: packages.every((entry) => typeof entry === 'string') ? (packages as string[]) : 'bundles',
    ...DEFAULTS,
    ...(defined(runs) as Partial<typeof DEFAULTS>),
    value: encodeOption(
      defined({ code, ...(dataOf(options) ?? { input, globals }), files, modules }),
      'The program',
      Infinity,
      toJSON,
    ),
  });
}

const namesIn = (manifest: ToolManifest): string[] =>
  manifest.flatMap((node) => ('members' in node ? namesIn(node.members) : node.name));

/** The guest sees the tools that it began with. One that was added since is not among them. */
export function tableFor({ header: { manifest }, calls }: History, { tools }: RunOptions): ToolTable {
  const names = new Set(namesIn(manifest));
  const entries = new Map([...buildToolTable(tools, RESERVED_GLOBALS).entries].filter(([name]) => names.has(name)));
  const missing = calls.find(({ name, reply }) => !reply && names.has(name) && !entries.has(name));
  if (missing) throw invalidOptions(`tools: the run is waiting on a call to ${missing.name}. Pass that tool to go on.`);
  return { manifest, entries };
}

function lowerLimits(stored: RunOptions['limits'], given: RunOptions['limits']): RunOptions['limits'] {
  const current = resolveLimits(stored);
  const lower = Object.entries(defined(given)).filter(
    ([key, value]) => value! < (current[key as keyof Limits] ?? Infinity),
  );
  return { ...stored, ...Object.fromEntries(lower) };
}

/**
 * Gives the options of the next attempt. The stored ones win, unless the given ones are stricter. Whatever the caller's
 * own process would do for the guest is never taken from a daemon's store, and so has to be given again.
 */
export function optionsFor(
  { header, escalation }: History,
  given: RunOptions,
  trustsStore: boolean,
): RunOptions & Program {
  const again = (name: string, what: string): Error =>
    invalidOptions(`${name}: the run began with ${what}. Pass the same again to go on.`);
  const { approve, check, signal, onLog, onEvent, trust, limits } = given;
  const stored = header.options as RunOptions;
  if (header.check && !check) throw again('check', 'a check');

  if (
    header.fetch &&
    (header.fetch === 'function' || !trustsStore) &&
    !isDeepStrictEqual(storedFetch(given), header.fetch)
  )
    throw again('fetch', header.fetch === 'function' ? 'a fetch function' : `fetch: ${JSON.stringify(header.fetch)}`);
  // The guest must still find `fetch` switched on, or its replay would differ.
  const fetch =
    header.fetch === 'function' ? given.fetch : header.fetch && given.fetch === false ? { allow: [] } : header.fetch;

  const usesStored = header.packages !== 'bundles' && (trustsStore || header.packages.length === 0);
  if (!usesStored && !given.packages?.length) throw again('packages', 'packages');

  return defined({
    ...programOf(header),
    ...stored,
    ...{ approve, check, signal, onLog, onEvent, fetch },
    trust: escalation || trust === 'untrusted' ? 'untrusted' : stored.trust,
    limits: lowerLimits(stored.limits, limits),
    packages: usesStored ? (header.packages as string[]) : given.packages,
  });
}
