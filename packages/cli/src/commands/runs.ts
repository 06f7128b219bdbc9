import { inspect } from 'node:util';
import type { RunSummary, Sandbox, StoredRun } from '@hardwall/sdk';
import type { Command } from 'commander';
import { UsageError } from '../exit.js';
import { print, printError } from '../terminal.js';

interface Flags {
  store?: string;
  json?: boolean;
}

/** A guest chooses values and the names that it calls. Neither may add a line, which could pass for one of ours. */
const oneLine = (text: string): string => text.replace(/[\t\n\r]/g, (end) => JSON.stringify(end).slice(1, -1));
const WHOLE = { depth: null, maxArrayLength: null, maxStringLength: null, breakLength: Infinity, compact: true };
const shown = (value: unknown): string => inspect(value, WHOLE);
const timeOf = (date: Date): string => date.toISOString().replace(/\.\d+/, '');

const notFound = (id: string): UsageError =>
  new UsageError(`the store has no run ${JSON.stringify(id)}. It may have expired, or be in another --store.`);

/** Opens the store, and prints what `act` gives: as JSON, or as the lines that `describe` makes of it. */
async function report<T extends object>(
  { store, json }: Flags,
  act: (runs: Sandbox['runs']) => Promise<T>,
  describe: (value: T) => string[],
): Promise<void> {
  const { createSandbox } = await import('@hardwall/sdk');
  const sandbox = createSandbox({ store });
  const value = await act(sandbox.runs).finally(() => sandbox.close());
  if (json) return (await import('../report.js')).printJson(value);
  for (const line of describe(value)) print(oneLine(line));
}

function describeList(runs: RunSummary[]): string[] {
  if (runs.length === 0) {
    printError('The store has no runs.');
    return [];
  }
  const rows = runs.map((run) => [run.status, timeOf(run.createdAt), timeOf(run.expiresAt), `${run.bytes}`, run.runId]);
  return [['STATUS', 'CREATED', 'EXPIRES', 'BYTES', 'ID'], ...rows].map(
    ([status, created, expires, bytes, id]) =>
      `${status!.padEnd(16)}  ${created!.padEnd(20)}  ${expires!.padEnd(20)}  ${bytes!.padStart(9)}  ${id}`,
  );
}

function describeCall(call: StoredRun['calls'][number]): string {
  const answer = call.error ? `${call.error.name}: ${call.error.message}` : 'value' in call ? shown(call.value) : '';
  return `${call.outcome}  ${call.name}(${call.args?.map(shown).join(', ') ?? '…'})${answer && ` -> ${answer}`}`;
}

function describeRun({
  runId,
  status,
  createdAt,
  expiresAt,
  code,
  input,
  calls,
  pending,
  result,
}: StoredRun): string[] {
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', `${title}:`, ...lines.map((line) => `  ${line}`)] : [];
  const outcome =
    result && (result.status === 'ok' ? shown(result.value) : `${result.error.name}: ${result.error.message}`);
  return [
    `Run:      ${runId}`,
    `Status:   ${status}`,
    `Created:  ${timeOf(createdAt)}`,
    `Expires:  ${timeOf(expiresAt)}`,
    ...section('Code', code.replaceAll('\t', '  ').split(/\r?\n/)),
    ...section('Input', input === undefined ? [] : [shown(input)]),
    ...section('Calls', calls.map(describeCall)),
    ...section(
      'Pending',
      pending.map(({ id, needs, name, args }) => `${id} needs ${needs}: ${name}(${args.map(shown).join(', ')})`),
    ),
    ...section('Logs', result?.logs.map(({ level, text }) => `${level}  ${text}`) ?? []),
    ...section('Result', outcome === undefined ? [] : [outcome]),
  ];
}

export function addRunsCommand(program: Command): void {
  const group = program.command('runs').description('list, show and delete the durable runs in a store');
  const add = (usage: string, description: string): Command =>
    group
      .command(usage)
      .description(description)
      .option('--store <folder>', "the store (default: HARDWALL_STORE, or the user's state folder)")
      .option('--json', 'print one line of JSON');

  add('list', 'list the runs, newest first').action((flags: Flags) =>
    report(flags, (runs) => runs.list(), describeList),
  );
  add('show <id>', "show a run's code, calls and result").action((id: string, flags: Flags) =>
    report(flags, async (runs) => (await runs.get(id)) ?? Promise.reject(notFound(id)), describeRun),
  );
  add('delete <id>', 'delete a run; if it is under way, it stops before its next effect').action(
    (id: string, flags: Flags) =>
      report(
        flags,
        async (runs) => ((await runs.delete(id)) ? { runId: id, deleted: true } : Promise.reject(notFound(id))),
        () => [`Deleted ${id}`],
      ),
  );
}
