import { Console } from 'node:console';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { registerCodeTools } from '@hardwall/adapters';
import { createSandbox } from '@hardwall/sdk';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { UsageError } from '../exit.js';
import { limitsOf, type LimitFlags } from '../limit-flags.js';
import { readText } from '../read.js';
import { printError, stopSignal } from '../terminal.js';
import { version } from '../version.js';
import { parseConfig, type ServerConfig } from './config.js';
import { probeEngine } from './engine-probe.js';
import { connectUpstreams } from './upstreams.js';

export interface McpFlags extends LimitFlags {
  config?: string;
  untrusted?: true;
  image?: Record<string, string>;
  maxChars?: number;
  connectTimeoutMs: number;
}

/** The configs of the `hardwall mcp` processes above this one. A host's own file lists the server that reads it. */
const PARENTS = 'HARDWALL_MCP_PARENTS';

async function readServers(
  file: string | undefined,
): Promise<{ servers: [string, ServerConfig][]; env: Record<string, string> }> {
  if (file === undefined) return { servers: [], env: {} };
  if (file === '-') throw new UsageError('--config needs a file: standard input carries the protocol.');
  const parents = process.env[PARENTS]?.split('\n') ?? [];
  if (parents.includes(resolve(file)))
    throw new UsageError(`${file} lists this server itself, which will not start itself again.`);
  const servers = parseConfig(await readText(file, { bytes: 1024 * 1024 }), file);
  return { servers, env: { [PARENTS]: [...parents, resolve(file)].join('\n') } };
}

export async function serveMcp(flags: McpFlags): Promise<void> {
  // The MCP client, for one, writes notes with console.debug, which would land among the protocol.
  globalThis.console = new Console(process.stderr);
  const { servers, env } = await readServers(flags.config);
  // A closing terminal's signal does not reach the servers, which are in groups of their own.
  const signal = stopSignal('SIGHUP');
  await using sandbox = createSandbox({
    trust: flags.untrusted ? 'untrusted' : 'semi-trusted',
    limits: limitsOf(flags),
    images: flags.image,
  });
  await using engine = probeEngine();
  await using upstreams = await connectUpstreams(servers, { timeoutMs: flags.connectTimeoutMs, signal, env });
  const { timeoutMs, cpuMs, memoryMb, toolCalls } = flags;
  const commands = (await engine.present) ? { limits: { timeoutMs, cpuMs, memoryMb, toolCalls } } : undefined;
  if (signal.aborted) return;

  const { tools, unavailable } = upstreams;
  const notes = unavailable.length > 0 ? `These servers are unavailable: ${unavailable.join(', ')}.` : undefined;
  function createServer(): McpServer {
    const server = new McpServer({ name: 'hardwall', version });
    registerCodeTools(server, sandbox, { tools, notes, commands, maxChars: flags.maxChars });
    return server;
  }
  // The transport calls it only when a client arrives, which is too late to report a bad flag.
  createServer();

  const transport = new StdioServerTransport();
  const connection = serveStdio(createServer, {
    transport,
    onerror: ({ message }) => printError(`hardwall: ${message}`),
  });
  // The transport closes when its input ends, and also on a message that is too large.
  const { promise: closed, resolve: onClosed } = Promise.withResolvers<void>();
  const { onclose } = transport;
  transport.onclose = () => {
    onclose?.();
    onClosed();
  };
  await Promise.race([closed, once(signal, 'abort')]);
  await connection.close();
}
