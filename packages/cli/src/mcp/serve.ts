import { Console } from 'node:console';
import { once } from 'node:events';
import { access, constants, mkdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import { addCodeTools } from '@hardwall/adapters';
import { bundlePackages, createSandbox } from '@hardwall/sdk';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { UsageError } from '../exit.js';
import { limitsOf, type LimitFlags } from '../limit-flags.js';
import { readText } from '../read.js';
import { printError, stopSignal } from '../terminal.js';
import { version } from '../version.js';
import { openAudit } from './audit.js';
import { parseConfig, type ServerConfig } from './config.js';
import { probeEngine } from './engine-probe.js';
import { reportImageProgress } from './progress.js';
import { connectUpstreams } from './upstreams.js';

export interface McpFlags extends LimitFlags {
  config?: string;
  audit?: string;
  durable?: true;
  store?: string;
  untrusted?: true;
  node: boolean;
  package?: string[];
  image?: Record<string, string>;
  maxChars?: number;
  connectTimeoutMs: number;
}

/**
 * The variable that lists the config files of the `hardwall mcp` processes above this one. An MCP host's config lists
 * this server too, so without it the server would start itself without end.
 */
const PARENT_CONFIGS_VARIABLE = 'HARDWALL_MCP_PARENTS';

async function readServers(
  file: string | undefined,
): Promise<{ servers: [string, ServerConfig][]; env: Record<string, string> }> {
  if (file === undefined) return { servers: [], env: {} };
  if (file === '-') throw new UsageError('--config needs a file: standard input carries the protocol.');
  const parents = process.env[PARENT_CONFIGS_VARIABLE]?.split('\n') ?? [];
  if (parents.includes(resolve(file)))
    throw new UsageError(`${file} lists this server itself, which will not start itself again.`);
  const servers = parseConfig(await readText(file, { bytes: 1024 * 1024 }), file, (warning) =>
    printError(`hardwall: ${warning}`),
  );
  return { servers, env: { [PARENT_CONFIGS_VARIABLE]: [...parents, resolve(file)].join('\n') } };
}

/** The store opens at the first run, when only the model would hear of a bad folder. */
async function checkStore({ store, durable }: McpFlags): Promise<void> {
  if (store === undefined) return;
  if (!durable) throw new UsageError('--store is used only with --durable.');
  try {
    await mkdir(store, { recursive: true, mode: 0o700 });
    await access(store, constants.W_OK);
  } catch (error) {
    throw new UsageError(`--store needs a folder that this user can write to: ${(error as Error).message}.`);
  }
}

export async function serveMcp(flags: McpFlags): Promise<void> {
  // stdout carries the protocol, so console output must go to stderr. The MCP client, for one, calls console.debug.
  globalThis.console = new Console(process.stderr);
  const { servers, env } = await readServers(flags.config);
  if (flags.package && !flags.node) throw new UsageError("--package needs Node's modules, so leave out --no-node.");
  await checkStore(flags);
  // Bundle the packages now, so that a missing one is reported to the user and not to the model.
  const packages = flags.package && (await bundlePackages(flags.package));
  // Handle SIGHUP too. When the terminal closes, the signal does not reach the servers, which have their own process
  // groups.
  const signal = stopSignal('SIGHUP');
  using audit = flags.audit === undefined ? undefined : openAudit(flags.audit);
  await using sandbox = createSandbox({
    trust: flags.untrusted ? 'untrusted' : 'semi-trusted',
    node: flags.node,
    packages,
    limits: limitsOf(flags),
    images: flags.image,
    store: flags.store,
    onEvent: audit?.onEvent,
  });
  // Nothing may run unrecorded. Closing the sandbox at once also stops the call whose line was lost.
  audit?.failed.addEventListener('abort', () => void sandbox.close());
  await using engine = probeEngine();
  await using upstreams = await connectUpstreams(servers, { timeoutMs: flags.connectTimeoutMs, signal, env });
  const { timeoutMs, cpuMs, memoryMb, toolCalls } = flags;
  const commands = { limits: { timeoutMs, cpuMs, memoryMb, toolCalls } };
  await engine.firstAnswer;
  if (signal.aborted) return;

  const { tools, unavailable } = upstreams;
  const notes = unavailable.length > 0 ? `These servers are unavailable: ${unavailable.join(', ')}.` : undefined;
  function createServer(): McpServer {
    const server = new McpServer({ name: 'hardwall', version });
    const options = { tools, notes, commands, python: commands, maxChars: flags.maxChars, durable: flags.durable };
    const needEngine = addCodeTools(server, sandbox, options, reportImageProgress);
    for (const tool of engine.present ? [] : needEngine) {
      tool.disable();
      // This also tells the client that the list of tools has changed.
      void engine.appeared.then(() => tool.enable());
    }
    return server;
  }
  // Create one server now, to report a bad flag at once. The transport would not do so until a client connects.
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
  await Promise.race([closed, once(signal, 'abort'), ...(audit ? [once(audit.failed, 'abort')] : [])]);
  await connection.close();
  audit?.failed.throwIfAborted();
}
