// The interface between the SDK and the server package. None of it is public.

// A client implements Executor, with a RemoteCall for each run and command, and wraps it in the public methods.
export type { Executor, OpenContext, OpenWorkspace } from '../executor.js';
export { encodeOption } from '../calls/encoding.js';
export { Scope } from '../lifecycle/scope.js';
export { publicSandbox } from '../sandbox.js';
export { RemoteCall, remoteWork, type RemoteWork } from './call.js';

// A daemon gets an executor for each identity from a SandboxGroup, and gives each request a Relay to its client.
export { EncodedValue } from '../calls/encoding.js';
export type { Relay } from '../calls/relay.js';
export { effectiveLimits, SandboxGroup } from './group.js';

// Both validate options and report to the caller's listeners and traces as the SDK does.
export { notify } from '../lifecycle/notify.js';
export { defined, parseOptions } from '../options/parse.js';
export { traced, traceFrom, traceHeaders, type TraceParent } from '../tracing.js';
export * as schemas from './schemas.js';
