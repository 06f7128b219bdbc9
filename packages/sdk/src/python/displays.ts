import { codecErrorKind, decodeInSlices, ProtocolError, unpackValue, type Encoded } from '@hardwall/protocol';
import { MIN_DISPLAY_BYTES } from '@hardwall/protocol/python';
import { decodeWithPauses } from '../calls/decoding.js';
import { isPlainObject } from '../tools/plain-object.js';
import type { Display } from './types.js';

const MIME_TYPE = /^[a-z]+\/[\w.+-]{1,127}$/;
const MAX_TYPES = 64;

function fitsItsType([mimeType, data]: [string, unknown]): boolean {
  if (!MIME_TYPE.test(mimeType)) return false;
  if (/[/+]json$/.test(mimeType)) return true;
  const binary = mimeType === 'application/pdf' || (mimeType.startsWith('image/') && mimeType !== 'image/svg+xml');
  return binary ? data instanceof Uint8Array : typeof data === 'string';
}

/** Collects a cell's displays, which together may not exceed `payloadBytes`. */
export class Displays {
  readonly list: Display[] = [];
  truncated = false;
  readonly #maxBytes: number;
  readonly #encoded: Encoded[] = [];
  #bytes = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  push(payload: Buffer): void {
    this.#bytes += Math.max(payload.length, MIN_DISPLAY_BYTES);
    // The interpreter keeps to this limit itself, unless the guest has taken it over.
    if (this.#bytes > this.#maxBytes) throw new ProtocolError('it went on sending displays past the limit');
    this.#encoded.push(unpackValue(payload));
  }

  /** Fills `list`. It leaves out a display that is too large once expanded, and a form that does not fit its type. */
  async decode(): Promise<void> {
    let maxBytes = this.#maxBytes;
    for (const encoded of this.#encoded.splice(0)) {
      try {
        const decoding = decodeInSlices(encoded, { maxBytes, subject: 'A display' });
        const { value, bytes } = await decodeWithPauses(decoding, () => {});
        const forms = isPlainObject(value) ? Object.entries(value) : [];
        const kept = forms.slice(0, MAX_TYPES).filter(fitsItsType);
        maxBytes -= bytes;
        this.truncated ||= kept.length < forms.length;
        if (kept.length > 0) this.list.push(Object.fromEntries(kept));
      } catch (error) {
        if (!codecErrorKind(error)) throw error;
        this.truncated = true;
      }
    }
  }
}
