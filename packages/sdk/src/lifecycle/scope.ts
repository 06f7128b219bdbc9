import { sandboxClosed, type HardwallError } from '@hardwall/protocol';
import type { CapShare } from './cap.js';

export interface Interruptible {
  interrupt(cause: HardwallError): void;
}

/** The work in progress and the open sessions of one sandbox. Closing the scope interrupts them all. */
export class Scope {
  /** Limits the runs that wait for approval. A client has none, because its daemon enforces that limit. */
  readonly approvals: CapShare | undefined;
  /** In a daemon, the identity that owns the sandbox. */
  readonly identity: string | undefined;
  readonly active = new Set<Interruptible>();
  closed = false;

  constructor(approvals?: CapShare, identity?: string) {
    this.approvals = approvals;
    this.identity = identity;
  }

  requireOpen(): void {
    if (this.closed) throw sandboxClosed();
  }

  close(): void {
    this.closed = true;
    for (const work of this.active) work.interrupt(sandboxClosed());
  }
}
