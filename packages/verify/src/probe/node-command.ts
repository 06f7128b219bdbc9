import { NODE_COMMAND } from '@hardwall/protocol/container';

/**
 * Returns a command that calls `script` in Node and prints its result as JSON. The function is sent as source text, so
 * it must not refer to anything outside itself.
 */
export function nodeCommand<T>(script: (input: T) => unknown, input: T): { command: string; args: string[] } {
  const source = `Promise.resolve((${script})(${JSON.stringify(input)})).then((seen) => console.log(JSON.stringify(seen)))`;
  return { command: NODE_COMMAND[0]!, args: [...NODE_COMMAND.slice(1), '-e', source] };
}
