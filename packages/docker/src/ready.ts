import type { EngineInfo } from './connect/capabilities.js';
import type { Connection } from './connect/connect.js';
import type { Owner } from './reap/owner.js';

/** An engine that has been found, checked and given the runner image. */
export interface ReadyEngine extends Connection {
  info: EngineInfo;
  runnerImage: string;
  /** Whether the runtime is one such as gVisor, whose own needs count against a container's limits. */
  sandboxedRuntime: boolean;
  owner: Owner;
  /** Aborted by `close()`. */
  signal: AbortSignal;
}
