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

  /** Gives one owner's view of this cap. An owner that has none may have one of `extra` places beyond the limit. */
  share(extra: number): CapShare {
    let own = 0;
    return {
      refusal: () => (this.count >= this.#limit + (own === 0 ? extra : 0) ? this.refusal : undefined),
      change: (by) => {
        own += by;
        this.count += by;
      },
    };
  }
}

export interface CapShare {
  /** Says why there is no room, if there is none. */
  refusal(): string | undefined;
  change(by: 1 | -1): void;
}
