/** A limit on how many of something may exist at once, such as sessions or runs that wait for approval. */
export class Cap {
  /** What to tell someone who is refused. */
  readonly refusal: string;
  readonly #limit: number;
  count = 0;

  constructor(limit: number, refusal: string) {
    this.#limit = limit;
    this.refusal = refusal;
  }

  get full(): boolean {
    return this.count >= this.#limit;
  }
}
