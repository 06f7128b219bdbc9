import type { HardwallError } from '@hardwall/protocol';
import { WaitingRoom } from './calls/approval.js';
import type { SandboxOptions } from './options/types.js';
import { sandboxClosed } from './pool/pool.js';
import { Tiers } from './tiers/tiers.js';

const DEFAULT_APPROVALS = 32;

/** Anything that must end when its sandbox closes. */
export interface Interruptible {
  interrupt(cause: HardwallError): void;
}

/** What the calls of one sandbox share. */
export class Core {
  readonly options: SandboxOptions;
  readonly tiers: Tiers;
  readonly approvals: WaitingRoom;
  readonly #active = new Set<Interruptible>();
  #closing: Promise<void> | undefined;

  constructor(options: SandboxOptions) {
    this.options = options;
    this.tiers = new Tiers(options);
    this.approvals = new WaitingRoom(options.pool?.approvals ?? DEFAULT_APPROVALS);
  }

  requireOpen(): void {
    if (this.#closing) throw sandboxClosed();
  }

  track(work: Interruptible): void {
    this.requireOpen();
    this.#active.add(work);
  }

  untrack(work: Interruptible): void {
    this.#active.delete(work);
  }

  close(): Promise<void> {
    if (this.#closing) return this.#closing;
    // The pools first, so that no interrupted call makes way for a queued one.
    this.#closing = this.tiers.close();
    for (const work of this.#active) work.interrupt(sandboxClosed());
    return this.#closing;
  }
}
