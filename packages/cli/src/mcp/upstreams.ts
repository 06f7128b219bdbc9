// Connects to the MCP servers that --config lists, and turns their tools into sandbox tools.
import { setTimeout } from 'node:timers/promises';
import { describeTools, type Tools } from '@hardwall/sdk';
import {
  Client,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { printError } from '../terminal.js';
import { version } from '../version.js';
import { childTransport } from './child-transport.js';
import type { ServerConfig } from './config.js';
import { permittedTools } from './tool-lists.js';

export interface Upstreams extends AsyncDisposable {
  tools: Tools;
  /**
   * The names of the servers that could not be used. The reasons go only to stderr, because they may quote the config.
   */
  unavailable: string[];
}

export interface ConnectOptions {
  timeoutMs: number;
  signal: AbortSignal;
  /** Added to the environment of each stdio server. */
  env: Record<string, string>;
}

/**
 * A longer message closes the connection to its server. This is far above `payloadBytes`, so that a merely large reply
 * fails only its own call.
 */
const MAX_MESSAGE_BYTES = 256 * 1024 * 1024;
const DISCONNECT_TIMEOUT_MS = 1000;

/** Replaces `${NAME}` and `${NAME:-default}` from the environment, which is how config files avoid holding secrets. */
function expand(text: string): string {
  return text.replace(/\$\{(?:env:)?(\w+)(?::-([^{}]*))?\}/g, (_, name: string, fallback?: string) => {
    const value = process.env[name] || (fallback ?? process.env[name]);
    if (value === undefined) throw new Error(`its config uses \${${name}}, which is not set`);
    return value;
  });
}

const expandValues = (record: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, expand(value)]));

function transportFor(
  { command, args, env, cwd, url = '', headers, type }: ServerConfig,
  options: ConnectOptions,
): Transport {
  if (command) {
    return childTransport({
      command: expand(command),
      args: args.map(expand),
      env: { ...expandValues(env), ...options.env },
      cwd: cwd && expand(cwd),
      maxBufferSize: MAX_MESSAGE_BYTES,
    });
  }
  const HttpTransport = type?.toLowerCase() === 'sse' ? SSEClientTransport : StreamableHTTPClientTransport;
  return new HttpTransport(new URL(expand(url)), { requestInit: { headers: expandValues(headers) } });
}

async function connect(client: Client, name: string, config: ServerConfig, options: ConnectOptions): Promise<Tools> {
  const signal = AbortSignal.any([options.signal, AbortSignal.timeout(options.timeoutMs)]);
  const warn = (problem: string): void => printError(`hardwall: the MCP server "${name}" ${problem}`);
  const listed = client
    .connect(transportFor(config, options), { signal })
    .then(() => permittedTools(client, config, { signal, warn }));
  // A transport that is still starting ignores the signal, so we race against it as well.
  const timedOut = new Promise<never>((_, reject) => {
    signal.addEventListener('abort', () =>
      reject(new Error(`no answer in ${options.timeoutMs} ms (--connect-timeout-ms)`)),
    );
  });
  const tools = await Promise.race([timedOut, listed]);
  // This throws if a tool's name is unusable, so that only this server is left out.
  describeTools({ server: tools });
  return tools;
}

/** Closes a client. An HTTP server keeps a session's resources until it is told that the session has ended. */
async function disconnect(client: Client): Promise<void> {
  const { transport } = client;
  client.onclose = undefined;
  if (transport instanceof StreamableHTTPClientTransport) {
    await Promise.race([
      transport.terminateSession().catch(() => {}),
      setTimeout(DISCONNECT_TIMEOUT_MS, undefined, { ref: false }),
    ]);
  }
  await client.close();
}

/**
 * Finds an unused namespace for a server. For example, one called `fetch` would hide a global, so it becomes
 * `fetch_mcp`.
 */
function unusedName(name: string, taken: Tools): string {
  const others = Object.fromEntries(Object.keys(taken).map((key) => [key, {}]));
  for (let candidate = name; ; candidate += '_mcp') {
    try {
      describeTools({ ...others, [candidate]: {} });
      if (!Object.hasOwn(taken, candidate)) return candidate;
    } catch {
      // The name is reserved or clashes with another, so try the next candidate.
    }
  }
}

/** Connects to all the servers concurrently. A server that fails is reported on stderr and left out. */
export async function connectUpstreams(servers: [string, ServerConfig][], options: ConnectOptions): Promise<Upstreams> {
  const closers: (() => Promise<void>)[] = [];
  const connected = await Promise.all(
    servers.map(async ([name, config]) => {
      // Version negotiation also reaches servers that speak only the newer protocol. We use it only over Streamable
      // HTTP, because over stdio it starts each server twice.
      const versionNegotiation =
        config.url && config.type?.toLowerCase() !== 'sse' ? { mode: 'auto' as const } : undefined;
      const client = new Client({ name: 'hardwall', version }, { listMaxPages: 10_000, versionNegotiation });
      try {
        const tools = await connect(client, name, config, options);
        client.onclose = () => printError(`hardwall: the MCP server "${name}" has stopped, so its tools will fail.`);
        closers.push(() => disconnect(client));
        return { name, tools };
      } catch (error) {
        if (!options.signal.aborted)
          printError(`hardwall: the MCP server "${name}" is left out: ${(error as Error).message}`);
        const closing = disconnect(client).catch(() => {});
        closers.push(() => closing);
        return { name };
      }
    }),
  );

  const tools: Record<string, Tools> = {};
  for (const upstream of connected) if (upstream.tools) tools[unusedName(upstream.name, tools)] = upstream.tools;
  return {
    tools,
    unavailable: connected.filter((upstream) => !upstream.tools).map(({ name }) => name),
    [Symbol.asyncDispose]: async () => void (await Promise.allSettled(closers.map((close) => close()))),
  };
}
