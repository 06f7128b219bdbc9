import { Readable, Writable } from 'node:stream';
import { OUT_OF_MEMORY_MARKER, withoutNativeFrames } from '@hardwall/protocol/process';
import type Docker from 'dockerode';
import { request } from '../connect/request.js';
import type { EngineSocket } from '../connect/transport.js';
import { demultiplexer } from './demultiplex.js';

const STDERR_TAIL_BYTES = 2048;
/** The most unread output to keep after a kill. It is well above what the pipes and the engine can buffer. */
const DRAIN_BYTES = 8 * 1024 * 1024;

/** A container's stdin, stdout and stderr, which share one attached connection to the engine. */
export class Stdio {
  readonly input: Writable;
  readonly output: Readable;
  /** The engine closes the connection when the container has exited. */
  readonly closed: Promise<void>;
  stderrTail = Buffer.alloc(0);
  /** Whether stderr has shown the out-of-memory message. The stack trace after it can push it out of `stderrTail`. */
  sawOutOfMemory = false;
  #flow: 'paced' | 'draining' | 'discarding' = 'paced';

  constructor(readonly link: EngineSocket) {
    // Write errors are ignored. They mean that the container has ended, which `closed` already reports.
    this.input = new Writable({
      write: (chunk, _, done) => link.write(chunk, () => done()),
      final: (done) => link.end(() => done()),
    }).on('error', () => {});
    this.output = new Readable({ read: () => link.resume() }).on('error', () => {}).on('close', () => link.resume());
    link.on('data', demultiplexer(this.#onStdout, this.#onStderr));
    link.on('error', () => {}).on('end', () => link.destroy());
    this.closed = new Promise<void>((resolve) => link.on('close', resolve)).then(() => void this.output.push(null));
  }

  /**
   * Stops applying backpressure, so that a kill can complete. Until a container's output has been read, the engine does
   * not finish killing it, and even stalls other clients' requests. Unread output beyond DRAIN_BYTES is discarded.
   */
  drain(): void {
    if (this.#flow === 'paced') this.#flow = 'draining';
    this.link.resume();
  }

  readonly #onStdout = (bytes: Buffer): void => {
    if (this.#flow === 'discarding' || this.output.destroyed || this.output.push(bytes)) return;
    if (this.#flow === 'paced') this.link.pause();
    else if (this.output.readableLength > DRAIN_BYTES) this.#flow = 'discarding';
  };

  readonly #onStderr = (bytes: Buffer): void => {
    const recent = Buffer.concat([this.stderrTail, bytes]).toString('latin1');
    this.sawOutOfMemory ||= OUT_OF_MEMORY_MARKER.test(recent);
    this.stderrTail = Buffer.from(withoutNativeFrames(recent).slice(-STDERR_TAIL_BYTES), 'latin1');
  };
}

export async function attach(docker: Docker, name: string, signal: AbortSignal): Promise<Stdio> {
  const dial = (abortSignal: AbortSignal): Promise<Stdio> =>
    new Promise((resolve, reject) => {
      // We bypass dockerode's attach(), which sends its options as a request body that can end up on the container's
      // stdin. The path ends in `&` because docker-modem drops the last character when a request has no options.
      // Without `detachKeys`, Podman would detach whenever the bytes of Ctrl-P and Ctrl-Q came by on stdin.
      const options = {
        path: `/containers/${name}/attach?stream=1&stdin=1&stdout=1&stderr=1&detachKeys=&`,
        method: 'POST',
        file: Buffer.alloc(0),
        hijack: true,
        isStream: true,
        statusCodes: { 404: 'no such container', 500: 'server error' },
        abortSignal,
      };
      docker.modem.dial(options, (error, link) => (error ? reject(error) : resolve(new Stdio(link as EngineSocket))));
    });
  return request(dial, { signal });
}
