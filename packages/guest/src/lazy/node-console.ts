import type { Library } from '../library.js';
import { builtin } from '../stdlib/node/builtin.js';

type Output = { write(text: string): unknown };

/** A console that writes to streams of the program's choosing. */
class Console {
  constructor(first: Output | { stdout: Output; stderr?: Output }, second?: Output) {
    const { stdout, stderr = stdout } = 'write' in first ? { stdout: first, stderr: second } : first;
    const writeTo =
      (output: Output) =>
      (...args: unknown[]): void =>
        void output.write(`${builtin('util').format(...args)}\n`);
    const [log, error] = [writeTo(stdout), writeTo(stderr)];
    Object.assign(this, { log, info: log, debug: log, warn: error, error });
  }
}

export default (() => ({ console: { ...console, Console } })) satisfies Library<object>;
