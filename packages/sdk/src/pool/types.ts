/** Whose turn a request takes. In a daemon it is an identity, and elsewhere all requests have none. */
export type Owner = string | undefined;

export interface PoolOptions {
  /** The most workers at once, not counting parked ones. It may grow once a kind has been prepared. */
  cap(): number;
  queue: number;
  /** The most workers beyond the cap. They serve owners that have none while long runs fill the pool. */
  extra?: number;
  /** How long a start may take, and how long requests may wait while nothing is running. */
  stallMs?: number;
  /** How long a worker that belongs to a tenant may be idle. */
  tenantIdleMs?: number;
}

export interface PoolStats {
  /** Booted, and ready for a run. */
  idle: number;
  busy: number;
  starting: number;
  stopping: number;
  /** Held by a context, handles, a workspace or a wait for approval. These do not count against the pool's size. */
  parked: number;
  /** Calls that wait for a worker. */
  queued: number;
}

export interface WorkerRequest {
  /** Workers that served this tenant are preferred, and those that served another are never given. */
  tenant?: string | undefined;
  owner?: Owner;
  /** What the request holds in memory while it waits. */
  bytes?: number;
  signal?: AbortSignal | undefined;
}
