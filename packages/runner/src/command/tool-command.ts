// `hardwall-tool NAME [JSON…]`: how a program in any language calls one of the caller's tools. The tool client makes
// plain calls by itself, and executes this for all else.

import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { TOOLS_VARIABLE } from '@hardwall/protocol/command';

const USAGE = `Usage: hardwall-tool NAME [ARGUMENT…]
Each argument is JSON; "-" reads one from stdin. The tool's value is printed as JSON.`;

function fail(exitCode: number, message: string): void {
  console.error(message);
  process.exitCode = exitCode;
}

async function main([name, ...words]: string[]): Promise<void> {
  if (name === '--help') return console.log(USAGE);
  if (name === undefined) return fail(2, USAGE);
  const address = process.env[TOOLS_VARIABLE];
  if (!address) return fail(2, 'hardwall-tool: this command was given no tools.');

  const args: unknown[] = [];
  for (const word of words) {
    try {
      args.push(JSON.parse(word === '-' ? await text(process.stdin) : word));
    } catch (error) {
      const hint = `A string needs its own quotes, as in '"text"'.`;
      return fail(2, `hardwall-tool: argument ${args.length + 1} is not JSON (${(error as Error).message}). ${hint}`);
    }
  }

  const socket = connect(`\0${address}`);
  socket.write(`${JSON.stringify({ path: [name], args })}\n`);
  const { value, error } = JSON.parse(await text(socket));
  if (error) return fail(1, `hardwall-tool: ${error.name}: ${error.message}`);
  console.log(JSON.stringify(value ?? null));
}

main(process.argv.slice(2)).catch((error: Error) => fail(1, `hardwall-tool: the call was cut off (${error.message}).`));
