import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { invalidOptions, type HardwallError } from '@hardwall/protocol';
import { createSandbox, type SandboxOptions, type Trust } from '@hardwall/sdk';
import { openStore, parseOptions, SandboxGroup } from '@hardwall/sdk/remote';
import { getRequestListener } from '@hono/node-server';
import { adminApp } from '../admin/app.js';
import { Api } from '../http/app.js';
import { Sockets } from '../socket/sockets.js';
import { Authenticator } from './authenticator.js';
import { makeLog, type Log } from './log.js';
import { closeOptions, serveOptions } from './options.js';
import { POLICY_DEFAULTS, resolvePolicy } from './policy.js';
import { Service } from './service.js';
import type { Daemon, ServeOptions } from './types.js';

const DEFAULT_PORT = 7420;
const DEFAULT_DRAIN_MS = 25_000;
const LOOPBACK = '127.0.0.1';
/** How long the last answers get to reach their readers. */
const LAST_ANSWERS_MS = 2000;
const SHORT_KEY = 16;

/** The isolate is the default only where no engine was named and none is there. A broken engine fails closed. */
async function defaultTrust(group: SandboxGroup, { docker, kubernetes }: SandboxOptions, log: Log): Promise<Trust> {
  if (kubernetes || docker?.host || process.env.DOCKER_HOST || process.env.DOCKER_CONTEXT) return 'untrusted';
  try {
    await group.pingBackend();
  } catch (error) {
    if ((error as HardwallError).code !== 'DOCKER_UNAVAILABLE') return 'untrusted';
    log('warn', 'no-engine', { effect: 'runs use the isolate; untrusted runs and commands are refused' });
    return 'semi-trusted';
  }
  return 'untrusted';
}

async function listen(server: Server, port: number, host: string): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw invalidOptions(`cannot listen on ${host} port ${port} (${code}). Choose another port or host.`, error);
  }
  const { address, family, port: bound } = server.address() as AddressInfo;
  return `http://${family === 'IPv6' ? `[${address}]` : address}:${bound}`;
}

/** Some clients offer an upgrade to HTTP/2 with every plain request, which we decline. Node asks this from 24.9 on. */
const wantsWebSocket = ({ headers }: IncomingMessage): boolean => headers.upgrade?.toLowerCase() === 'websocket';

function soleKey({ apiKey, keys }: ServeOptions): string | undefined {
  if (apiKey !== undefined || keys) return apiKey;
  const fromEnvironment = process.env.HARDWALL_API_KEY?.trim();
  if (!fromEnvironment) return `hw_${randomBytes(32).toString('base64url')}`;
  return parseOptions(serveOptions, { apiKey: fromEnvironment }).apiKey;
}

/** Starts a daemon: the sandbox over a WebSocket and over HTTP, with health and metrics on a port of their own. */
export async function serve(given?: ServeOptions): Promise<Daemon> {
  const options = parseOptions(serveOptions, given);
  const { pool, docker, kubernetes, images, localMemoryMb, requireSeal, policy = {} } = options;
  const sandboxOptions = { pool, docker, kubernetes, images, localMemoryMb, requireSeal };
  // This sandbox starts nothing. It makes a mistake in the options stop the daemon's start, not its first request.
  createSandbox(sandboxOptions);

  const log = makeLog(options.log);
  const apiKey = soleKey(options);
  const keys = Object.entries(options.keys ?? {}).flatMap(([name, own]) =>
    [own].flat().map((key): [string, string] => [name, key]),
  );
  if (apiKey !== undefined) keys.push(['default', apiKey]);
  const authenticator = new Authenticator(keys, options.onConnection);
  for (const [identity, key] of keys) if (key.length < SHORT_KEY) log('warn', 'short-key', { identity });

  const { sessions = POLICY_DEFAULTS.sessions, extraWorkers = POLICY_DEFAULTS.extraWorkers } = policy;
  const group = new SandboxGroup(sandboxOptions, sessions, extraWorkers);
  const trust = policy.trust ?? (await defaultTrust(group, sandboxOptions, log));
  const service = new Service(
    group,
    openStore(options.store),
    sandboxOptions,
    resolvePolicy(policy, trust, images),
    log,
  );
  const sockets = new Sockets(service, authenticator);
  const routes = new Api(service, authenticator);
  // The app that calls serve() keeps its own Request and Response.
  const adapt = { overrideGlobalObjects: false };
  const api = createServer({ shouldUpgradeCallback: wantsWebSocket }, getRequestListener(routes.fetch, adapt));
  const admin = createServer(getRequestListener(adminApp(service).fetch, adapt));
  api.on('upgrade', (request, socket, head) => void sockets.upgrade(request, socket, head));

  let stopping: Promise<void> | undefined;
  async function stop(): Promise<void> {
    await service.close();
    await routes.close();
    const closed = [api, admin].map((server) => new Promise((resolve) => server.close(resolve)));
    sockets.close();
    await Promise.race([Promise.all(closed), delay(LAST_ANSWERS_MS, undefined, { ref: false })]);
    sockets.terminate();
    for (const server of [api, admin]) server.closeAllConnections();
    log('info', 'stopped');
  }

  async function close(how?: { drainMs?: number | undefined }): Promise<void> {
    const { drainMs = options.drainMs ?? DEFAULT_DRAIN_MS } = parseOptions(closeOptions, how);
    if (!service.draining) log('info', 'draining', { drainMs });
    await service.drain(drainMs);
    await (stopping ??= stop());
  }

  try {
    const url = await listen(api, options.port ?? DEFAULT_PORT, options.host ?? LOOPBACK);
    const adminUrl = await listen(admin, options.adminPort ?? 0, options.adminHost ?? LOOPBACK);
    log('info', 'listening', { url, adminUrl, trust });
    const { port } = api.address() as AddressInfo;
    return { url, port, adminUrl, apiKey, stats: () => service.stats(), close, [Symbol.asyncDispose]: () => close() };
  } catch (error) {
    await stop();
    throw error;
  }
}
