import { spawn } from 'node:child_process';
import { Agent } from 'node:http';
import { connect, type Socket } from 'node:net';
import { Duplex } from 'node:stream';
import { connect as connectTls } from 'node:tls';
import { inspect } from 'node:util';
import type { Endpoint } from './endpoint.js';

/** A connection to the engine. After `unref()` it no longer keeps this process alive. */
export type EngineSocket = Duplex & { ref(): void; unref(): void };

/** Windows' ssh exits without a word if ProgramData is not set, and MCP hosts leave it out of a server's environment. */
function sshEnvironment({ env, platform } = process): NodeJS.ProcessEnv {
  if (platform !== 'win32' || env.ProgramData) return env;
  return { ...env, ProgramData: `${env.SystemDrive ?? 'C:'}\\ProgramData` };
}

// This runs the `ssh` command, as the Docker CLI does. dockerode's own SSH client checks no host key and ignores
// ~/.ssh/config.
function overSsh(args: string[]): EngineSocket {
  const child = spawn('ssh', ['-T', '-o', 'BatchMode=yes', ...args, 'docker', 'system', 'dial-stdio'], {
    env: sshEnvironment(),
    detached: true,
    windowsHide: true,
  });
  const link = new Duplex({
    read: () => child.stdout.resume(),
    write: (chunk, _, done) => child.stdin.write(chunk, () => done()),
    final: (done) => child.stdin.end(() => done()),
    destroy: (error, done) => {
      child.kill();
      done(error);
    },
  });
  let stderrTail = '';
  child.stdin.on('error', () => {});
  child.stdout.on('data', (chunk) => link.push(chunk) || child.stdout.pause());
  child.stderr.on('data', (chunk) => (stderrTail = `${stderrTail}${chunk}`.slice(-500)));
  child.on('error', (error) => link.destroy(new Error(`ssh did not start (${error.message})`)));
  child.on('close', (code) => (code ? link.destroy(new Error(`ssh failed: ${stderrTail.trim()}`)) : link.push(null)));
  // Bun's pipes lack `ref` and `unref`, and follow their process.
  const handles = [child, ...([child.stdin, child.stdout, child.stderr] as Socket[])];
  return Object.assign(link, {
    ref: () => handles.forEach((handle) => handle.ref?.()),
    unref: () => handles.forEach((handle) => handle.unref?.()),
  });
}

function open(endpoint: Endpoint): EngineSocket {
  if (endpoint.kind === 'socket') return connect(endpoint.path);
  if (endpoint.kind === 'ssh') return overSsh(endpoint.args);
  const { host, port, tls } = endpoint;
  const socket = tls ? connectTls({ host, port, ...tls }) : connect({ host, port });
  // An attached stream can be idle for a long time. TCP keep-alive lets it notice that the engine has gone away.
  return socket.setNoDelay().setKeepAlive(true, 15_000);
}

/** Creates an HTTP agent that sends every request to this endpoint, each on a new connection. */
export function agentFor(endpoint: Endpoint): Agent {
  const agent = new Agent();
  agent.createConnection = () => open(endpoint);
  // docker-modem calls `util.inspect` on each request's options at unlimited depth, even when its debug log is off.
  // Walking the agent's open sockets would block the caller's event loop for tens of milliseconds.
  return Object.assign(agent, { [inspect.custom]: () => 'Agent' });
}
