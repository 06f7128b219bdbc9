import { toCallFailure } from '@hardwall/protocol';

/** Calls one of the caller's listeners. If it fails, the program is not at fault: we emit a warning and carry on. */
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
