import type { LogLevel } from '@hardwall/protocol/records';
import type { Library } from '../library.js';
import { formatDuration } from '../stdlib/console/duration.js';
import { alwaysInspect, format } from '../stdlib/console/format.js';
import { loadPart } from '../stdlib/parts.js';

export default ((host) => {
  const counts = new Map<string, number>();
  const timers = new Map<string, number>();
  let indent = '';

  function write(level: LogLevel, text: string): void {
    host.log(level, indent ? indent + text.replaceAll('\n', `\n${indent}`) : text);
  }

  function writeTime(method: string, label: string, rest: unknown[]): void {
    const start = timers.get(label);
    if (start === undefined) write('warn', `Warning: No such label '${label}' for console.${method}()`);
    else write('log', format(['%s: %s', label, formatDuration(host.now() - start), ...rest]));
  }

  function group(...args: unknown[]): void {
    if (args.length > 0) write('log', format(args));
    indent += '  ';
  }

  const console = {
    log: (...args: unknown[]) => write('log', format(args)),
    info: (...args: unknown[]) => write('info', format(args)),
    debug: (...args: unknown[]) => write('debug', format(args)),
    warn: (...args: unknown[]) => write('warn', format(args)),
    error: (...args: unknown[]) => write('error', format(args)),
    dirxml: (...args: unknown[]) => write('log', format(args)),
    dir(value: unknown, options?: object): void {
      write('log', loadPart('inspect').inspect(value, { customInspect: false, ...options, colors: false }));
    },
    table(data: unknown, columns?: unknown): void {
      write(
        'log',
        typeof data === 'object' && data !== null ? loadPart('inspect').table(data, columns) : format([data]),
      );
    },
    trace(...args: unknown[]): void {
      const trace: { name: string; message: string; stack?: string } = { name: 'Trace', message: format(args) };
      Error.captureStackTrace(trace);
      write('error', `${trace.stack}`);
    },
    assert(condition?: unknown, ...args: unknown[]): void {
      if (condition) return;
      if (typeof args[0] === 'string') args[0] = `Assertion failed: ${args[0]}`;
      else args.unshift('Assertion failed');
      write('warn', format(args));
    },
    group,
    groupCollapsed: group,
    groupEnd(): void {
      indent = indent.slice(2);
    },
    count(label: unknown = 'default'): void {
      const count = (counts.get(`${label}`) ?? 0) + 1;
      counts.set(`${label}`, count);
      write('log', `${label}: ${count}`);
    },
    countReset(label: unknown = 'default'): void {
      if (!counts.delete(`${label}`)) write('warn', `Warning: Count for '${label}' does not exist`);
    },
    time(label: unknown = 'default'): void {
      if (timers.has(`${label}`)) write('warn', `Warning: Label '${label}' already exists for console.time()`);
      else timers.set(`${label}`, host.now());
    },
    timeLog: (label: unknown = 'default', ...rest: unknown[]) => writeTime('timeLog', `${label}`, rest),
    timeEnd(label: unknown = 'default'): void {
      writeTime('timeEnd', `${label}`, []);
      timers.delete(`${label}`);
    },
    // In Node too, this does nothing when the output is not a terminal.
    clear(): void {},
  };
  Object.defineProperty(console, Symbol.toStringTag, { value: 'console', configurable: true });
  return { console, alwaysInspect };
}) satisfies Library<object>;
