import { spawn } from 'node:child_process';
import { Agent } from 'node:http';
import { connect, type Socket } from 'node:net';
import { Duplex } from 'node:stream';
import { connect as connectTls } from 'node:tls';
import { inspect } from 'node:util';
import type { Endpoint } from './endpoint.js';

/** A connection that can be told not to hold the process open. */
export type Link = Duplex & { ref(): void; unref(): void };

// The ssh command, as docker uses it: dockerode's own client checks no host key and reads no ~/.ssh/config.
function overSsh(args: string[]): Link {
  const child = spawn('ssh', ['-T', '-o', 'BatchMode=yes', ...args, 'docker', 'system', 'dial-stdio'], {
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
  let complaint = '';
  child.stdin.on('error', () => {});
  child.stdout.on('data', (chunk) => link.push(chunk) || child.stdout.pause());
  child.stderr.on('data', (chunk) => (complaint = `${complaint}${chunk}`.slice(-500)));
  child.on('error', (error) => link.destroy(new Error(`ssh did not start (${error.message})`)));
  child.on('close', (code) => (code ? link.destroy(new Error(`ssh failed: ${complaint.trim()}`)) : link.push(null)));
  const handles = [child, ...([child.stdin, child.stdout, child.stderr] as Socket[])];
  return Object.assign(link, {
    ref: () => handles.forEach((handle) => handle.ref()),
    unref: () => handles.forEach((handle) => handle.unref()),
  });
}

function open(endpoint: Endpoint): Link {
  if (endpoint.kind === 'socket') return connect(endpoint.path);
  if (endpoint.kind === 'ssh') return overSsh(endpoint.args);
  const { host, port, tls } = endpoint;
  const socket = tls ? connectTls({ host, port, ...tls }) : connect({ host, port });
  // An attached stream is silent for long stretches, and must notice an engine that has vanished.
  return socket.setNoDelay().setKeepAlive(true, 15_000);
}

/** An agent whose every request goes to this endpoint, on a connection of its own. */
export function agentFor(endpoint: Endpoint): Agent {
  const agent = new Agent();
  agent.createConnection = () => open(endpoint);
  // docker-modem inspects each request's options to any depth, for a log that is off. Through the agent's open sockets,
  // that takes tens of milliseconds of the caller's event loop.
  return Object.assign(agent, { [inspect.custom]: () => 'Agent' });
}
