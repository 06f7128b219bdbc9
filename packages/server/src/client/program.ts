import { setImmediate as nextTurn } from 'node:timers/promises';
import { HardwallError, type LogEntry, type ToolManifest } from '@hardwall/protocol';
import type { Check, ExecResult, OutputChunk, RunResult } from '@hardwall/sdk';
import { abortReason, applyCheck, cancelled, notify, RunControl, timedOut } from '@hardwall/sdk/remote';
import { traced, withReport, type Authority, type Failed, type TraceParent } from '@hardwall/sdk/remote';
import type { Operation, ToolNames } from '../wire/operations.js';
import { RemoteCalls } from './calls.js';
import type { Asking, Channel, Reply } from './channel.js';

type Result = RunResult | ExecResult;

/** A run, a call to a handle or a command: what the daemon is sent, and what stays here. */
export interface Program {
  operation: Operation;
  data?: unknown[];
  authority: Authority;
  check?: Check<unknown> | undefined;
  signal?: AbortSignal | undefined;
  onLog?: ((entry: LogEntry) => void) | undefined;
  onOutput?: ((chunk: OutputChunk) => void) | undefined;
  onSpawned?(request: number): void;
  revive?(report: { executionId?: string }, handle: number): unknown;
}

export const toolNames = (manifest: ToolManifest): ToolNames =>
  manifest.map((node) => ('members' in node ? [node.keys[0]!, toolNames(node.members)] : [node.keys[0]!]));

export const pick = (options: object, keys: readonly string[]): object =>
  Object.fromEntries(Object.entries(options).filter(([key, value]) => keys.includes(key) && value !== undefined));

function failed(result: Result, failure: Failed): Result {
  const { value: _, ...rest } = result as Result & { value?: unknown };
  return { ...rest, ...failure } as Result;
}

/** The check has what is left of the run's time, as it does locally. */
async function checked(result: Result, { check, signal }: Program, timeoutMs: number): Promise<Result> {
  const control = new RunControl(Math.max(1, timeoutMs - result.usage.wallMs), signal);
  const command = 'phase' in result;
  const subject = command
    ? { stdout: result.stdout, stderr: result.stderr, files: result.files }
    : (result as { value?: unknown }).value;
  control.clock.resume();
  const outcome = await applyCheck(check, subject, control).catch((cause: Failed) =>
    cause.status === 'timeout' ? timedOut(timeoutMs) : cause,
  );
  control.dispose();
  result.usage.wallMs += control.clock.elapsedMs;
  if (outcome.status !== 'ok') return failed(result, outcome);
  return command ? result : ({ ...result, value: outcome.value } as Result);
}

function read({ line, values }: Reply, { revive }: Program): Omit<Result, 'calls'> {
  try {
    const report = line.decode(values[0]) as Result & { executionId?: string };
    if (report.status !== 'ok' || 'phase' in report) return report;
    return { ...report, value: line.decode(values[1], revive && ((handle) => revive(report, handle))) } as Result;
  } catch (cause) {
    throw new HardwallError('DAEMON_UNAVAILABLE', "the daemon's answer could not be read.", { cause });
  }
}

async function converse(channel: Channel, program: Program, span: TraceParent | undefined): Promise<Result> {
  const { operation, data, signal } = program;
  const calls = new RemoteCalls(program.authority, operation.op === 'exec' || operation.op === 'spawn');
  const { broker } = calls;
  broker.trace = span && { parent: span };
  const logs: LogEntry[] = [];
  const hear: Asking['hear'] = (event, values, line) => {
    if (event.type === 'log') {
      const entry = { level: event.level, text: String(line.decode(values[0])) };
      logs.push(entry);
      notify('onLog', program.onLog, { ...entry });
    } else if (event.type === 'output') {
      program.onOutput?.({ stream: event.stream, phase: event.phase, bytes: new Uint8Array(values[0]?.bytes ?? []) });
    } else if (event.type === 'spawned') program.onSpawned?.(line.id);
    else calls.hear(event, values, line);
  };
  // No tool starts after a cancellation, however long the daemon takes to hear of it.
  const stop = (): unknown => broker.close(() => abortReason(cancelled(signal!.reason)));
  signal?.addEventListener('abort', stop);

  try {
    const reply = await channel.request(operation, { data, signal, span, hear });
    if (calls.busy) await nextTurn();
    const report = read(reply, program) as Result;
    const result = { ...report, calls: broker.close(() => abortReason(report.status === 'ok' ? undefined : report)) };
    if (signal?.aborted) return failed(result, cancelled(signal.reason));
    return result.status === 'ok' && program.check ? await checked(result, program, reply.timeoutMs!) : result;
  } catch (error) {
    if (!(error instanceof HardwallError)) throw error;
    const records = broker.close(() => error);
    const started = error.logs ?? (logs.length > 0 || broker.left ? logs : undefined);
    throw started ? withReport(error, { logs: started, calls: records }, broker.left) : error;
  } finally {
    signal?.removeEventListener('abort', stop);
  }
}

export function runProgram<T extends Result>(channel: Channel, program: Program): Promise<T> {
  const describe = (result: Result): Result => result;
  return traced('hardwall.remote', { describe }, (span) => converse(channel, program, span)) as Promise<T>;
}
