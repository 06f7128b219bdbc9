import { Option, type Command } from 'commander';
import { wholeNumber } from '../limit-flags.js';

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('serve the sandbox to other processes, over a WebSocket and HTTP')
    .option('--port <n>', 'the port; 0 takes a free one (default: 7420)', wholeNumber)
    .option('--host <address>', 'the address to bind (default: 127.0.0.1)')
    .option('--admin-port <n>', 'the port for /healthz, /readyz and /metrics (default: a free one)', wholeNumber)
    .option('--admin-host <address>', 'the address to bind for the admin port (default: 127.0.0.1)')
    .option('--keys <file>', 'a line of "identity key" for each key (default: HARDWALL_API_KEY, or a new key)')
    .option('--store <folder>', "where durable runs are kept (default: HARDWALL_STORE, or the user's state folder)")
    .option(
      '--config <file>',
      'JSON with policy, store, pool, docker, kubernetes, images, localMemoryMb, requireSeal and drainMs',
    )
    .addOption(
      new Option(
        '--trust <level>',
        'the lowest trust level that a client may ask for (default: untrusted, if there is a Docker engine)',
      ).choices(['untrusted', 'semi-trusted']),
    )
    .action(async (flags) => (await import('../serve/run.js')).runDaemon(flags));
}
