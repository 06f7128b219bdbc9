import type { Optional } from '../options/callbacks.js';

export type RunsOptions = Optional<{
  /** How long a run is kept after it was last written. Default 30 days. */
  expiryMs: number;
  /** The most that one run's journal may hold. Default 64 MiB. */
  journalBytes: number;
}>;
