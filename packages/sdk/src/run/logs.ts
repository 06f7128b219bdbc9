import { LogBudget, ProtocolError, toCallFailure, type LogEntry, type LogLevel } from '@hardwall/protocol';

/** Calls a listener of the caller's. Its failure is no fault of the program's, so it is a warning and the run goes on. */
export function notify<T>(name: string, listener: ((value: T) => unknown) | undefined, value: T): void {
  const warn = (error: unknown): void =>
    process.emitWarning(`${name} threw: ${toCallFailure(error).message}`, 'HardwallWarning');
  try {
    const returned = listener?.(value);
    if (returned instanceof Promise) returned.catch(warn);
  } catch (error) {
    warn(error);
  }
}

/** A run's logs, held to `logBytes` again on this side. */
export class Logs {
  readonly entries: LogEntry[] = [];
  readonly #budget: LogBudget;
  readonly #onLog: ((entry: LogEntry) => void) | undefined;

  constructor(logBytes: number, onLog: ((entry: LogEntry) => void) | undefined) {
    this.#budget = new LogBudget(logBytes);
    this.#onLog = onLog;
  }

  get truncated(): boolean {
    return this.#budget.cut;
  }

  add(level: LogLevel, bytes: Buffer, cut: boolean): void {
    if (this.truncated) throw new ProtocolError('it went on logging past the limit');
    const text = this.#budget.take(bytes, cut);
    if (text === undefined) return;
    this.entries.push({ level, text });
    notify('onLog', this.#onLog, { level, text });
  }
}
