import type { Scope } from './lifecycle/scope.js';
import type { SandboxOptions } from './options/types.js';
import type { SessionRegistry } from './sessions/registry.js';
import type { Workers } from './tiers/workers.js';
import type { StoredSnapshots } from './workspace/snapshots.js';

/** What all the work of one local sandbox shares. */
export interface SandboxState {
  options: SandboxOptions;
  scope: Scope;
  workers: Workers;
  sessions: SessionRegistry;
  snapshots: StoredSnapshots;
}
