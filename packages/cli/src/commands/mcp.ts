import { InvalidArgumentError, type Command } from 'commander';
import { collect } from '../file-flags.js';
import { addLimitFlags, wholeNumber } from '../limit-flags.js';

function addImage(text: string, images: Record<string, string> = {}): Record<string, string> {
  const [, language, image] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!language || !image) throw new InvalidArgumentError('Give LANGUAGE=IMAGE, such as python=python:3.13-slim.');
  return { ...images, [language]: image };
}

export function addMcpCommand(program: Command): void {
  const command = program
    .command('mcp')
    .description('serve code execution to an MCP host, over stdio')
    .option('--config <file>', 'an { "mcpServers": … } file; the code can call the tools of each server')
    .option('--audit <file>', 'append each run, command, call and approval to this file, as JSON lines')
    .option('--durable', 'journal each run_code, so that an approval can outlast this process')
    .option('--store <folder>', 'where --durable keeps its runs')
    .option('--untrusted', 'run all code in containers (needs Docker)')
    .option('--no-node', "do not give run_code Node's modules and a file system in memory")
    .option('--package <name>', 'let run_code import this installed npm package (repeatable)', collect)
    .option('--image <language=image>', "a language's image for run_command and run_python; may be repeated", addImage)
    .option('--max-chars <n>', 'size of a reply to the model (default: 16000)', wholeNumber)
    .option('--connect-timeout-ms <n>', 'how long a server may take to start', wholeNumber, 20_000)
    .action(async (flags) => (await import('../mcp/serve.js')).serveMcp(flags));
  addLimitFlags(command);
}
