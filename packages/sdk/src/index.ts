export { HardwallError, type ErrorCode } from '@hardwall/protocol/errors';
export type { Limits } from '@hardwall/protocol/limits';
export type { CallRecord, LogEntry, RunError } from '@hardwall/protocol/records';
export { exec, run } from './default-sandbox.js';
export type {
  Answer,
  DurableResult,
  DurableRunOptions,
  PausedResult,
  PendingCall,
  ResumeOptions,
  RunSummary,
  StoredRun,
} from './durable/types.js';
export type { RunEvent } from './lifecycle/events.js';
export type { ExecDefaults, ExecLimits, ExecRequest, ExecResult, OutputChunk } from './exec/types.js';
export type { FetchOption } from './fetch/option.js';
export type { Handles, RunResult, Tier } from './lifecycle/result.js';
export type { ForwardedPort, NetworkOptions } from './network/types.js';
export type { ApprovalRequest, Approve, Check } from './options/callbacks.js';
export type {
  ContextOptions,
  ContextRunOptions,
  RouteRequest,
  RunOptions,
  SandboxOptions,
  Trust,
} from './options/types.js';
export type { PackageBundle } from './npm/types.js';
export { bundlePackages } from './npm/bundle-packages.js';
export type { CellOptions, CellResult, Display, PythonContext, PythonOptions } from './python/types.js';
export { createSandbox } from './sandbox.js';
export type { Store } from './store/types.js';
export { describeTools } from './tools/describe.js';
export { tool, type ExternalTool, type Tool, type ToolContext, type Tools } from './tools/tool.js';
export type { Context, Sandbox, SandboxStats } from './types.js';
export { runVerified, type VerifiedOptions, type VerifiedResult } from './verified.js';
export type {
  FileInfo,
  Snapshot,
  SpawnedCommand,
  Workspace,
  WorkspaceOptions,
  WorkspaceRequest,
} from './workspace/types.js';
