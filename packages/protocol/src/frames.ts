// A frame is [u32 header length][u32 payload length][header: JSON][payload: bytes], big-endian.

import type { Writable } from 'node:stream';

const PREFIX_BYTES = 8;
/** Below this size, copying frames into one write costs less than a separate write for each. */
const COALESCE_BYTES = 64 * 1024;

/** The other end broke the protocol. Nothing more that it sends can be trusted. */
export class ProtocolError extends Error {
  override readonly name = 'ProtocolError';
}

export interface FrameLimits {
  headerBytes: number;
  payloadBytes: number;
}

export interface Frame {
  header: unknown;
  payload: Buffer;
}

/** Cuts a byte stream into frames, refusing one that is too long before it buffers any of it. */
export class FrameReader {
  /** The limits may be changed between frames. */
  limits: FrameLimits;
  #partial = Buffer.allocUnsafeSlow(PREFIX_BYTES);
  #filled = 0;
  #inPrefix = true;

  constructor(limits: FrameLimits) {
    this.limits = limits;
  }

  /** Yields the frames that this chunk completes. The reader must not be used again after it throws a ProtocolError. */
  *read(chunk: Buffer): Generator<Frame> {
    let offset = 0;
    while (offset < chunk.length) {
      if (this.#filled === 0 && chunk.length - offset >= PREFIX_BYTES) {
        const end = offset + this.#frameLength(chunk, offset);
        if (end <= chunk.length) {
          yield parseFrame(chunk.subarray(offset, end));
          offset = end;
          continue;
        }
      }

      // The whole frame is collected in one buffer, so that many tiny chunks cost no more than one large chunk.
      const copied = chunk.copy(this.#partial, this.#filled, offset);
      offset += copied;
      this.#filled += copied;
      if (this.#inPrefix && this.#filled === PREFIX_BYTES) {
        const whole = Buffer.allocUnsafe(this.#frameLength(this.#partial, 0));
        this.#partial.copy(whole);
        this.#partial = whole;
        this.#inPrefix = false;
      }
      if (!this.#inPrefix && this.#filled === this.#partial.length) {
        const whole = this.#partial;
        this.#partial = Buffer.allocUnsafe(PREFIX_BYTES);
        this.#filled = 0;
        this.#inPrefix = true;
        yield parseFrame(whole);
      }
    }
  }

  #frameLength(bytes: Buffer, offset: number): number {
    const header = bytes.readUInt32BE(offset);
    const payload = bytes.readUInt32BE(offset + 4);
    if (header > this.limits.headerBytes || payload > this.limits.payloadBytes) {
      throw new ProtocolError(`a frame with a header of ${header} bytes and a payload of ${payload} is too long`);
    }
    return PREFIX_BYTES + header + payload;
  }
}

function parseFrame(bytes: Buffer): Frame {
  const headerEnd = PREFIX_BYTES + bytes.readUInt32BE(0);
  try {
    return { header: JSON.parse(bytes.toString('utf8', PREFIX_BYTES, headerEnd)), payload: bytes.subarray(headerEnd) };
  } catch {
    throw new ProtocolError('the header of a frame is not JSON');
  }
}

/** Returns the buffers that make up one frame, in order. The payload's buffers are not copied. */
export function encodeFrame(header: object, payload: readonly Uint8Array[] = []): Uint8Array[] {
  const text = JSON.stringify(header);
  const head = Buffer.allocUnsafe(PREFIX_BYTES + Buffer.byteLength(text));
  head.writeUInt32BE(head.length - PREFIX_BYTES, 0);
  head.writeUInt32BE(byteLength(payload), 4);
  head.write(text, PREFIX_BYTES);
  return [head, ...payload];
}

export function byteLength(pieces: readonly Uint8Array[]): number {
  return pieces.reduce((total, piece) => total + piece.length, 0);
}

/** Writes frames, gathering those of one turn of the event loop into one write. */
export class FrameWriter {
  readonly #stream: Writable;
  #pieces: Uint8Array[] = [];
  #bytes = 0;
  #scheduled: NodeJS.Immediate | undefined;

  constructor(stream: Writable) {
    this.#stream = stream;
  }

  /** Queues a frame, to be written at the end of this turn of the event loop. */
  send(header: object, payload?: readonly Uint8Array[]): void {
    this.hold(header, payload);
    if (this.#bytes > 0) this.#scheduled ??= setImmediate(() => this.flush());
  }

  /**
   * Queues a frame without scheduling a write. It goes out with the next write, so it does not wake the reader itself.
   */
  hold(header: object, payload?: readonly Uint8Array[]): void {
    for (const piece of encodeFrame(header, payload)) {
      if (piece.length >= COALESCE_BYTES) {
        this.flush();
        this.#stream.write(piece);
      } else {
        this.#pieces.push(piece);
        this.#bytes += piece.length;
      }
    }
    if (this.#bytes >= COALESCE_BYTES) this.flush();
  }

  /** Writes a frame at once, after any queued frames. Use it when the reader is waiting for that frame. */
  sendNow(header: object, payload?: readonly Uint8Array[]): void {
    this.hold(header, payload);
    this.flush();
  }

  flush(): void {
    if (this.#bytes === 0) return;
    const chunk = this.#pieces.length === 1 ? this.#pieces[0] : Buffer.concat(this.#pieces, this.#bytes);
    this.#pieces = [];
    this.#bytes = 0;
    clearImmediate(this.#scheduled);
    this.#scheduled = undefined;
    this.#stream.write(chunk);
  }
}
