import type { Harness } from './harness.js';
import type { Place } from './places.js';
import type { PromiseName } from './promises.js';

/** One test of one promise in SECURITY.md. */
export interface Check {
  promise: PromiseName;
  place: Place;
  name: string;
  /** Whether it holds in a Pod too, and can be made there. It is not needed for an isolate. */
  inPod?: boolean;
  /** The check passes if this returns, and fails if it throws. It may return a description of what it measured. */
  run(harness: Harness): Promise<string | void>;
}
