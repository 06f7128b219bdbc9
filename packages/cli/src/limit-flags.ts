import { InvalidArgumentError, type Command } from 'commander';

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number, with no unit.');
  return Number(text);
}

/**
 * The help text of each limit's flag, keyed by its name in `limits`. The SDK applies the defaults and checks the
 * ranges.
 */
const HELP = {
  timeoutMs: 'wall time (default: 30000)',
  cpuMs: 'CPU time (default: as --timeout-ms)',
  memoryMb: 'memory (default: 128)',
  sourceBytes: 'size of the program (default: 1 MiB)',
  payloadBytes: 'size of each value, in or out (default: 8 MiB)',
  logBytes: 'logs kept; the rest are cut (default: 1 MiB)',
  toolCalls: 'tool calls in one run (default: 10000)',
};

export type LimitFlags = Partial<Record<keyof typeof HELP, number>>;

export const flagFor = (limit: string): string => `--${limit.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

export function addLimitFlags(command: Command, ...without: (keyof LimitFlags)[]): void {
  for (const [limit, help] of Object.entries(HELP)) {
    if (!without.includes(limit as keyof LimitFlags)) command.option(`${flagFor(limit)} <n>`, help, wholeNumber);
  }
}

export function limitsOf(flags: LimitFlags): LimitFlags {
  return Object.fromEntries(Object.entries(flags).filter(([name]) => Object.hasOwn(HELP, name)));
}
