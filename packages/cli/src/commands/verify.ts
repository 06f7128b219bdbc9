import type { Finding, Row } from '@hardwall/verify';
import type { Command } from 'commander';
import { addBackendFlags, type BackendFlags, backendOf } from '../backend-flags.js';
import { EXIT, UsageError } from '../exit.js';
import { print, printError, stopSignal } from '../terminal.js';

interface Flags extends BackendFlags {
  in?: string;
  match?: string;
  json?: true;
}

/** Normalises the names that the user gave, and throws on an unknown one. Returns undefined if none was given. */
function parseNames(kind: string, given: string[], names: readonly string[]): string[] | undefined {
  const words = given.map((word) => word.trim().toLowerCase());
  const unknown = words.find((word) => !names.includes(word));
  if (unknown === undefined) return words.length > 0 ? words : undefined;
  throw new UsageError(`there is no ${kind} ${JSON.stringify(unknown)}. Choose from ${names.join(', ')}.`);
}

function printReport(rows: Row[], findings: Finding[]): void {
  for (const { verdict, promise, statement, passed, failed, knownRisks, untried } of rows) {
    const count = `${passed}/${passed + failed + knownRisks + untried}`;
    print(`${verdict.padEnd(14)}${promise.padEnd(11)}${count.padStart(5)}  ${statement}`);
  }
  const withVerdict = (wanted: string): Finding[] => findings.filter(({ verdict }) => verdict === wanted);
  for (const [reason, { length }] of Map.groupBy(withVerdict('untried'), ({ detail }) => detail)) {
    print(`\n${length} untried: ${reason}`);
  }
  for (const [seen, risks] of Map.groupBy(withVerdict('known risk'), ({ detail }) => detail)) {
    const which = risks.length === 1 ? `${risks[0]!.place}: ${risks[0]!.name}` : `${risks.length} checks`;
    print(`\nKNOWN RISK (see SECURITY.md) ${risks[0]!.promise}, ${which}\n  ${seen}`);
  }
  for (const { promise, place, name, detail } of withVerdict('failed'))
    print(`\nFAILED ${promise}, ${place}: ${name}\n  ${detail}`);
}

async function verify(promises: string[], { in: places, match, json, ...flags }: Flags): Promise<void> {
  const { PLACES, PROMISES, runChecks, selectChecks, summarise } = await import('@hardwall/verify');
  const backend = await backendOf(flags);
  const checks = selectChecks({
    promises: parseNames('promise', promises, Object.keys(PROMISES)),
    places: parseNames('place', places?.split(',') ?? [], PLACES),
    match,
    pods: backend.kubernetes !== undefined,
  });
  if (checks.length === 0) throw new UsageError('no check fits that choice. Leave out --in or --match.');

  const signal = stopSignal();
  let done = 0;
  function onFinding({ verdict, promise, place, name }: Finding): void {
    if (!json && !signal.aborted)
      printError(`[${++done}/${checks.length}] ${verdict.padEnd(10)} ${promise}, ${place}: ${name}`);
  }
  const findings = await runChecks(checks, { ...backend, signal, onFinding });
  const rows = summarise(findings);
  if (json) print(JSON.stringify({ promises: rows, checks: findings }));
  else printReport(rows, findings);
  if (signal.aborted || rows.some(({ failed }) => failed > 0)) process.exitCode = EXIT.failed;
}

export function addVerifyCommand(program: Command): void {
  addBackendFlags(program.command('verify'))
    .description("test the promises of SECURITY.md against this install and this machine's engine")
    .argument('[promise...]', 'check only these promises, such as memory or seccomp')
    .option('--in <places>', 'check only in these places, separated by commas: isolate, container, command')
    .option('--match <text>', 'only the checks whose names contain this')
    .option('--json', 'print only the report, as one line of JSON')
    .action(verify);
}
