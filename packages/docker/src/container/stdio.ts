import { Readable, Writable } from 'node:stream';
import { OUT_OF_MEMORY_MARKER } from '@hardwall/protocol/process';
import type Docker from 'dockerode';
import { request } from '../connect/request.js';
import type { Link } from '../connect/transport.js';
import { demultiplexer } from './demultiplex.js';

const STDERR_TAIL_BYTES = 2048;
/** Well above what the pipes and the engine hold of a container's output. */
const DRAIN_BYTES = 8 * 1024 * 1024;

/** A container's standard streams, over one attached connection. */
export class Stdio {
  readonly input: Writable;
  readonly output: Readable;
  /** The engine closes the connection when the container has exited. */
  readonly closed: Promise<void>;
  stderrTail = Buffer.alloc(0);
  /** Remembered, since the stack trace that follows the marker can push it out of the tail. */
  sawOutOfMemory = false;
  #flow: 'paced' | 'draining' | 'discarding' = 'paced';

  constructor(readonly link: Link) {
    // A failed write means that the container has gone, and its end is reported once, by `closed`.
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
   * Lifts backpressure, for a kill. The engine finishes no kill, and stalls other clients' requests too, until the
   * container's output has been read. What piles up unread past a bound is cut off.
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
    const recent = Buffer.concat([this.stderrTail, bytes]);
    this.sawOutOfMemory ||= OUT_OF_MEMORY_MARKER.test(recent.toString('latin1'));
    this.stderrTail = recent.subarray(-STDERR_TAIL_BYTES);
  };
}

export async function attach(docker: Docker, name: string, signal: AbortSignal): Promise<Stdio> {
  const dial = (abortSignal: AbortSignal): Promise<Stdio> =>
    new Promise((resolve, reject) => {
      // dockerode's own attach() sends its options as a body, which can reach the container's stdin.
      // The modem cuts the last character from a path with no options, hence the `&`.
      const options = {
        path: `/containers/${name}/attach?stream=1&stdin=1&stdout=1&stderr=1&`,
        method: 'POST',
        file: Buffer.alloc(0),
        hijack: true,
        isStream: true,
        statusCodes: { 404: 'no such container', 500: 'server error' },
        abortSignal,
      };
      docker.modem.dial(options, (error, link) => (error ? reject(error) : resolve(new Stdio(link as Link))));
    });
  return request(dial, { signal });
}
