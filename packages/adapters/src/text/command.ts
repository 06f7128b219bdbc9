import type { ExecResult } from '@hardwall/sdk';
import { describeCalls } from './calls.js';
import { fitSections } from './fit.js';

function describeStream(name: string, text: string, truncated: boolean): string {
  return text || truncated ? `${name}${truncated ? ' (only its start and end were kept)' : ''}:\n${text}` : '';
}

function describeEnd({ status, error, phase, exitCode }: ExecResult): string {
  if (!error) return 'Exit code 0.';
  const code =
    typeof exitCode === 'number' && !error.message.includes(`code ${exitCode}`) ? ` Exit code ${exitCode}.` : '';
  return `${phase === 'compile' ? 'Compiling' : 'The command'} failed (${status}). ${error.message}${code}`;
}

/** Describes a command for a model: how it ended, its streams, and then what `files` says of its output files. */
export function commandToText(result: ExecResult, files: string[], maxChars: number): string {
  const sections = [
    describeEnd(result),
    result.warning ?? '',
    result.error ? describeCalls(result.calls, false, 200) : '',
    describeStream('stdout', result.stdout, result.stdoutTruncated),
    describeStream('stderr', result.stderr, result.stderrTruncated),
    ...files,
  ];
  return fitSections(sections.filter(Boolean), maxChars);
}
