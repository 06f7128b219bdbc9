// Each operation of a client, as a call on its identity's sandbox.

import { randomUUID } from 'node:crypto';
import { codecFault, encode, encodedBytes, HardwallError, MIB, type Encoded } from '@hardwall/protocol';
import type { ExecRequest, ExecResult, Handles, RunOptions, RunResult, Workspace } from '@hardwall/sdk';
import { invalidOptions } from '@hardwall/sdk/remote';
import type { Ending } from '../admin/metrics.js';
import type { Holder } from '../daemon/holdings.js';
import type { Host, Identity } from '../daemon/host.js';
import { oversize } from '../daemon/oversize.js';
import { capCommand, capRun, capWorkspace } from '../daemon/policy.js';
import type { Op, Operation } from '../wire/operations.js';
import { elsewhere, type Exchange } from './exchange.js';

export interface Answer {
  ending: Ending;
  values: Encoded[];
  /** The run's deadline, for the client's check. */
  timeoutMs?: number | undefined;
}

export interface Caller extends Holder {
  host: Host;
  identity: Identity;
  exchanges: ReadonlyMap<number, Exchange>;
  leave(): Promise<void>;
}

/** The daemon keeps each until its execution ends, at several times what it costs the guest. */
const MAX_FUNCTIONS = 100_000;

/** Undefined when they are over the limit. */
function encodeAll(values: unknown[], maxBytes: number, functions?: object[]): Encoded[] | undefined {
  const retain = functions && ((fn: unknown): number => functions.push(fn as object) - 1);
  try {
    const encoded = values.map((value) => encode(value, { maxBytes, subject: 'The answer', stacks: true, retain }));
    return encoded.reduce((sum, value) => sum + encodedBytes(value), 0) <= maxBytes ? encoded : undefined;
  } catch (error) {
    if (codecFault(error) === 'too-large') return undefined;
    throw error;
  }
}

function plain({ host }: Caller, value?: unknown): Answer {
  const { responseBytes } = host.policy;
  const values = encodeAll([value], responseBytes);
  if (values) return { ending: { status: 'ok' }, values };
  throw new HardwallError(
    'FILE_ERROR',
    `it is over the daemon's limit of ${responseBytes} bytes (policy.responseBytes).`,
  );
}

function resultOf(
  { host }: Caller,
  result: RunResult | ExecResult,
  timeoutMs: number,
  held?: { functions: object[]; executionId?: string },
): Answer {
  const answer = (given: RunResult | ExecResult, maxBytes: number): Answer | undefined => {
    // The client has the record of calls.
    const { value, calls: _, ...report } = given as typeof given & { value?: unknown };
    const id = held?.executionId && { executionId: held.executionId };
    const values = encodeAll([{ ...report, ...id }, value], maxBytes, held?.functions);
    return values && { ending: { tier: 'container', ...given }, values, timeoutMs };
  };
  const { responseBytes } = host.policy;
  const functions = held?.functions ?? [];
  const kept = functions.length;
  const whole = answer(result, responseBytes);
  if (whole && functions.length <= MAX_FUNCTIONS) return whole;
  functions.length = kept;
  const smaller = oversize(result, responseBytes);
  if (!whole) return answer(smaller, MIB)!;
  const message = `A daemon keeps at most ${MAX_FUNCTIONS} functions for one execution. Return fewer, or start another.`;
  return answer({ ...smaller, error: { name: 'RangeError', message } } as RunResult, MIB)!;
}

function runOptions(
  { host }: Caller,
  exchange: Exchange,
  { options, tools, fetch }: Op<'run' | 'context'>,
  [input, globals]: unknown[],
): ReturnType<typeof capRun> {
  const { signal, onLog } = exchange;
  const authority = { tools: exchange.tools(tools), fetch: fetch && elsewhere };
  return capRun(host.policy, { ...options, input, globals, ...authority, signal, onLog } as RunOptions);
}

async function run(caller: Caller, exchange: Exchange, request: Op<'run'>, data: unknown[]): Promise<Answer> {
  const { sandbox, holdings } = caller.identity;
  const { options, timeoutMs } = runOptions(caller, exchange, request, data);
  if (request.context !== undefined) {
    const { context } = holdings.get('context', request.context);
    return resultOf(caller, await context.run(request.code, options), timeoutMs);
  }
  if (!options.retainHandles) return resultOf(caller, await sandbox.run(request.code, options), timeoutMs);

  return caller.host.openSession(async () => {
    const { executionId, release, ...result } = (await sandbox.run(request.code, options)) as RunResult & Handles;
    const functions: object[] = [];
    holdings.add(executionId, { kind: 'execution', functions, timeoutMs }, caller, release);
    return resultOf(caller, result, timeoutMs, { functions, executionId });
  });
}

async function invoke(caller: Caller, exchange: Exchange, request: Op<'invoke'>, args: unknown): Promise<Answer> {
  const { executions, holdings } = caller.identity;
  const { execution, target } = request;
  const { functions, timeoutMs } = holdings.get('execution', execution);
  const { signal, onLog, relay } = exchange;
  if (!Array.isArray(args)) throw invalidOptions('args must be an array.');
  if (typeof target === 'number' && !functions[target]) throw invalidOptions('that execution has no such function.');
  const result = await (typeof target === 'number'
    ? executions.call(functions[target]!, args, { signal, onLog, relay })
    : executions.invoke(execution, target, args, { signal, onLog, relay }));
  return resultOf(caller, result, timeoutMs, { functions });
}

async function command(caller: Caller, exchange: Exchange, operation: Op<'exec' | 'spawn'>): Promise<Answer> {
  const { sandbox, holdings } = caller.identity;
  const held = operation.workspace === undefined ? undefined : holdings.get('workspace', operation.workspace);
  const onOutput = operation.live ? exchange.onOutput : undefined;
  const given: ExecRequest = { ...operation.request, tools: exchange.tools(operation.tools), onOutput };
  const { request, timeoutMs } = capCommand(caller.host.policy, { ...given, signal: exchange.signal }, held?.inherited);
  if (operation.op === 'exec') return resultOf(caller, await (held?.workspace ?? sandbox).exec(request), timeoutMs);

  const { stdin, stdout, stderr, result } = await held!.workspace.spawn(request);
  // The client holds what is unread.
  await Promise.all([stdout.cancel(), stderr.cancel()]);
  exchange.spawned(stdin);
  return resultOf(caller, await result, timeoutMs);
}

/** False once the command has stopped reading. */
async function write(stdin: Exchange['stdin'], bytes: unknown): Promise<boolean> {
  const written = bytes === undefined ? stdin?.close() : stdin?.write(bytes as Uint8Array);
  return written?.then(() => true).catch(() => false) ?? false;
}

function describeWorkspace(caller: Caller, id: string): Answer {
  const { workspace, inherited } = caller.identity.holdings.get('workspace', id);
  const copyBytes = Math.min(inherited.transferBytes!, inherited.diskMb! * MIB);
  return plain(caller, { id, root: workspace.root, copyBytes });
}

/** The SDK rejects an opening that is cancelled with the signal's reason, which is no fault of ours. */
function unlessCancelled<T>(exchange: Exchange, opening: Promise<T>): Promise<T> {
  return opening.catch((error: unknown) => {
    throw error === exchange.signal.reason ? new HardwallError('SESSION_CLOSED', 'it was cancelled.') : error;
  });
}

export async function perform(
  caller: Caller,
  exchange: Exchange,
  request: Operation,
  data: unknown[],
): Promise<Answer> {
  const { host, identity } = caller;
  const { sandbox, holdings } = identity;
  switch (request.op) {
    case 'run':
      return run(caller, exchange, request, data);
    case 'invoke':
      return invoke(caller, exchange, request, data[0]);
    case 'exec':
    case 'spawn':
      return command(caller, exchange, request);
    case 'stdin':
      return plain(caller, await write(caller.exchanges.get(request.request)?.stdin, data[0]));
    case 'context':
      return host.openSession(async () => {
        const { options } = runOptions(caller, exchange, request, data);
        const context = await unlessCancelled(exchange, sandbox.context(options));
        const id = randomUUID();
        holdings.add(id, { kind: 'context', context }, caller, context.close);
        return plain(caller, id);
      });
    case 'workspace':
      return host.openSession(async () => {
        const { options, inherited } = capWorkspace(host.policy, { ...request.options, signal: exchange.signal });
        const workspace = await unlessCancelled(exchange, sandbox.workspace(options));
        holdings.add(workspace.id, { kind: 'workspace', workspace, inherited }, caller, workspace.close);
        return describeWorkspace(caller, workspace.id);
      });
    case 'find':
      return describeWorkspace(caller, request.workspace);
    case 'file': {
      const { workspace } = holdings.get('workspace', request.workspace);
      if (!Array.isArray(data[0]) || data[0].length > 3) throw invalidOptions('a file operation takes a short list.');
      return plain(caller, await Reflect.apply(workspace[request.method] as Workspace['stat'], workspace, data[0]));
    }
    case 'warm': {
      const { target } = request;
      await sandbox.warm(typeof target === 'object' ? capCommand(host.policy, target).request : target);
      return plain(caller);
    }
    case 'stats':
      return plain(caller, await sandbox.stats());
    case 'end':
      return plain(caller, await holdings.end(request.session));
    case 'leave':
      return plain(caller, await caller.leave());
  }
}
