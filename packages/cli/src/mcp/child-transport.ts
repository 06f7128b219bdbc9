import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { ReadBuffer, serializeMessage, type JSONRPCMessage, type Transport } from '@modelcontextprotocol/client';
import {
  getDefaultEnvironment,
  StdioClientTransport,
  type StdioServerParameters,
} from '@modelcontextprotocol/client/stdio';

/**
 * How long to wait before each signal when stopping a server. MCP hosts kill this process four seconds after they close
 * its stdin, so the whole shutdown must be done by then.
 */
const GRACE_MS = 1000;

/**
 * Runs a stdio MCP server in its own process group, so that it can be stopped completely. The MCP client's transport
 * signals only the process that it started, which is often `npx` or a shell. The real server then survives, and its
 * open pipe keeps this process from exiting.
 */
class GroupTransport implements Transport {
  onclose?: Transport['onclose'];
  onerror?: Transport['onerror'];
  onmessage?: Transport['onmessage'];
  readonly #server: StdioServerParameters;
  #child: ChildProcessByStdio<Writable, Readable, null> | undefined;
  #ended: Promise<unknown> | undefined;
  #closing: Promise<void> | undefined;

  constructor(server: StdioServerParameters) {
    this.#server = server;
  }

  async start(): Promise<void> {
    const { command, args = [], cwd, env, maxBufferSize } = this.#server;
    const child = (this.#child = spawn(command, args, {
      cwd,
      env: { ...getDefaultEnvironment(), ...env },
      stdio: ['pipe', 'pipe', 'inherit'],
      detached: true,
    }));
    this.#ended = new Promise((resolve) => child.once('close', resolve));
    void this.#ended.then(() => this.close());
    await once(child, 'spawn');

    const lines = new ReadBuffer({ maxBufferSize });
    child.stdin.on('error', (error) => this.onerror?.(error));
    child.stdout.on('data', (chunk) => {
      try {
        lines.append(chunk);
      } catch (error) {
        this.onerror?.(error as Error);
        child.stdout.destroy();
        return void this.close();
      }
      this.#deliver(lines);
    });
  }

  #deliver(lines: ReadBuffer): void {
    for (;;) {
      try {
        const message = lines.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch (error) {
        this.onerror?.(error as Error);
      }
    }
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (!this.#child || this.#closing) throw new Error('The server has stopped.');
    this.#child.stdin.write(serializeMessage(message));
  }

  close(): Promise<void> {
    return (this.#closing ??= this.#stop());
  }

  async #stop(): Promise<void> {
    const child = this.#child;
    if (child?.pid) {
      child.stdin.end();
      for (const signal of ['SIGTERM', 'SIGKILL']) {
        await Promise.race([this.#ended, setTimeout(GRACE_MS, undefined, { ref: false })]);
        try {
          process.kill(-child.pid, signal);
        } catch {
          // The group has no processes left.
          break;
        }
      }
      // A process that has left the group may still hold the pipes.
      child.stdin.destroy();
      child.stdout.destroy();
    }
    this.onclose?.();
  }
}

/**
 * On Windows we use the MCP client's own transport. Windows has no process groups, and that one can start `.cmd` files.
 */
export const childTransport = (server: StdioServerParameters): Transport =>
  process.platform === 'win32' ? new StdioClientTransport(server) : new GroupTransport(server);
