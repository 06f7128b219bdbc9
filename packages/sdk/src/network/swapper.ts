/** What is held back is rounded up to this, so that it does not give away a secret's length. */
const HOLD_STEP = 256;

/** Neither text is empty, and `from` has no line break. */
export type Swap = [from: string, to: string];

/** Replaces texts in one pass, so that a replacement is never searched again. The first match wins, then the longest. */
export class Swapper {
  readonly #swaps: Swap[];
  readonly #holdLength: number;

  constructor(swaps: Swap[]) {
    this.#swaps = swaps.toSorted(([a], [b]) => b.length - a.length);
    this.#holdLength = Math.ceil((this.#swaps[0]?.[0].length ?? 0) / HOLD_STEP) * HOLD_STEP;
  }

  text(text: string): string {
    return this.#swap(text, text.length).swapped;
  }

  /**
   * Swaps in a stream, wherever its chunks are cut. The end of an unfinished line is held back whatever it holds. If
   * only what begins a secret were held, a guest could guess one a character at a time, from what an echo leaves out.
   */
  async *stream(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<Buffer> {
    let held = '';
    for await (const chunk of chunks) {
      const text = held + Buffer.from(chunk).toString('latin1');
      const { swapped, rest } = this.#swap(text, Math.max(text.lastIndexOf('\n') + 1, text.length - this.#holdLength));
      held = rest;
      if (swapped) yield Buffer.from(swapped, 'latin1');
    }
    if (held) yield Buffer.from(this.text(held), 'latin1');
  }

  /** Swaps each match that starts before `end`. A RegExp is not used, because its errors quote its pattern. */
  #swap(text: string, end: number): { swapped: string; rest: string } {
    const searches = this.#swaps.map(([from, to]) => ({ from, to, index: text.indexOf(from) }));
    let swapped = '';
    for (let at = 0; ;) {
      let first: (typeof searches)[number] | undefined;
      for (const search of searches) {
        if (search.index >= 0 && search.index < at) search.index = text.indexOf(search.from, at);
        if (search.index >= 0 && search.index < (first?.index ?? end)) first = search;
      }
      if (!first) return { swapped: swapped + text.slice(at, end), rest: text.slice(Math.max(at, end)) };
      swapped += text.slice(at, first.index) + first.to;
      at = first.index + first.from.length;
    }
  }
}
