// The interface between the SDK and the server package. None of it is public.

// A client implements Executor, with a RemoteRequest for each run and command, and wraps it in the public methods.
export type { Executor, OpenContext, OpenPorts, OpenWorkspace, StartedCommand, WorkspacePurpose } from '../executor.js';
export type { Dial, Gateway, NetworkAccess, Networked, OpenGateway } from '../network/gateway.js';
export type { SpawnOptions } from '../workspace/types.js';
export type { CellRequest } from '../python/job.js';
export { encodeOption } from '../calls/encoding.js';
export { Scope } from '../lifecycle/scope.js';
export { publicSandbox } from '../sandbox.js';
export { RemoteRequest, remoteWork, type RemoteWork } from './request.js';

// A daemon gets an executor for each identity from a SandboxGroup, and gives each request a Relay to its client.
export { EncodedValue } from '../calls/encoding.js';
export { decodeWithPauses } from '../calls/decoding.js';
export { packageRoot } from '../tiers/package-root.js';
export type { Relay } from '../calls/relay.js';
export { openStore, type OpenStore } from '../store/open.js';
export type { RunRow, RunStore, SnapshotStore, Store } from '../store/types.js';
export { effectiveLimits, SandboxGroup, type IdentityExecutor } from './group.js';

// Over HTTP the daemon itself is the caller, so it uses the public methods and holds the durable runs.
export { DurableRuns } from '../durable/runs.js';
export { isPython } from '../python/language.js';
export { contextIds } from '../sandbox.js';
export type { LocalWorkspace } from '../workspace/open.js';

// The client and the daemon share the SDK's way of validating options, calling listeners and tracing.
export { bothListeners } from '../lifecycle/events.js';
export { notify } from '../lifecycle/notify.js';
export { defined, omit, parseOptions, pick } from '../options/parse.js';
export { traced, traceFrom, traceHeaders, type TraceParent } from '../tracing.js';
export * as schemas from './schemas.js';
