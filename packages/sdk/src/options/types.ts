import type { Limits } from '@hardwall/protocol/limits';
import type { ExecDefaults, InputFiles } from '../exec/types.js';
import type { FetchOption } from '../fetch/option.js';
import type { RunsOptions } from '../durable/options.js';
import type { OnEvent } from '../lifecycle/events.js';
import type { Store } from '../store/types.js';
import type { Tier } from '../lifecycle/result.js';
import type { LogEntry } from '@hardwall/protocol/records';
import type { PackageBundle } from '../npm/types.js';
import type { Tools } from '../tools/tool.js';
import type { Approve, Check, MaybePromise, Optional } from './callbacks.js';

export type Trust = 'semi-trusted' | 'untrusted';

/** What may differ between the runs of one context. */
export type ContextRunOptions<T = unknown> = Optional<{
  /** `'untrusted'` runs in a container. A run may raise the sandbox's setting, but not lower it. */
  trust: Trust;
  /** The guest's global `input`. It is copied. */
  input: unknown;
  /** Further globals, by name. They are copied. */
  globals: Record<string, unknown>;
  /** Each function or `tool()` becomes an async global, and each object of them a namespace. */
  tools: Tools;
  /** Asked before a tool whose `needsApproval` holds. Without it, such a tool is refused. */
  approve: Approve;
  /** Off by default. The caller's process makes the requests. */
  fetch: FetchOption;
  /** Specifier to source, for `import` and `require`. Any other specifier is refused. */
  modules: Record<string, string>;
  /** Gives the guest Node's modules that need no authority, `process`, and a file system in memory. */
  node: boolean;
  /** An instance that has a `toJSON` is copied as what that returns. A Date, Map or other built-in type never is. */
  toJSON: boolean;
  /** The npm packages that the guest may import: names of installed ones, or saved bundles. This implies `node`. */
  packages: readonly (string | PackageBundle)[];
  /** Files to put in the guest's working directory, which is in memory. This implies `node`. */
  files: InputFiles;
  /** Globs of the files to bring out, as the result's `files`. This implies `node`. */
  outputs: readonly string[];
  /** Runs on the host. A value that fails it is withheld, and the status is `check-failed`. */
  check: Check<T>;
  /** These merge with the sandbox's, key by key. */
  limits: Optional<Limits>;
  signal: AbortSignal;
  /** Gets each log entry as it is written. */
  onLog: (entry: LogEntry) => void;
  /** Gets the start, each call, approval and return, and the end. A sandbox's listener also hears of its commands. */
  onEvent: OnEvent;
}>;

export interface ContextOptions<T = unknown> extends ContextRunOptions<T> {
  /** Runs with the same key may share a container, each in a fresh isolate. */
  tenant?: string | undefined;
  /** The built-in constructors and prototypes cannot be changed. */
  freezeIntrinsics?: boolean | undefined;
}

export interface RunOptions<T = unknown> extends ContextOptions<T> {
  /** Functions in the value arrive as async functions that call back into the isolate. */
  retainHandles?: boolean | undefined;
}

export interface RouteRequest {
  /** Empty when a context is being opened. */
  code: string;
  input: unknown;
  /** The dotted name of each tool. */
  tools: string[];
  limits: Limits;
  tenant: string | undefined;
}

export interface SandboxOptions extends RunOptions {
  /** Where durable runs are kept: a folder, or a Store. Default: HARDWALL_STORE, else the user's state folder. */
  store?: string | Store | undefined;
  /** The limits on durable runs. */
  runs?: RunsOptions | undefined;
  /** Defaults for commands and workspaces. */
  exec?: ExecDefaults | undefined;
  /** Language to image, in place of the presets' own. */
  images?: Record<string, string> | undefined;
  pool?:
    | Optional<{
        /** Child processes. Default: the number of cores, from 4 to 8. */
        isolates: number;
        /** Default: from the engine's memory and cores, up to 16. */
        containers: number;
        /** Calls that may wait for each pool. Default 10,000. */
        queue: number;
        /** Contexts and sets of handles that may be open. Default 32. */
        sessions: number;
        /** Runs that may wait for approval at once. Default 32. */
        approvals: number;
        /** Workspaces that may be open. Default 16. */
        workspaces: number;
      }>
    | undefined;
  docker?:
    | Optional<{
        /** As DOCKER_HOST. When it is set, no other place is tried. */
        host: string;
        /** Such as `runsc`, for gVisor. */
        runtime: string;
        /** Whether a missing image is pulled. */
        pull: boolean;
        /** The first of the uids that containers run as. */
        uidBase: number;
      }>
    | undefined;
  /** Makes each container a Pod, in place of Docker. It needs the package `@kubernetes/client-node`. */
  kubernetes?:
    | {
        /** A namespace that holds nothing but these Pods. */
        namespace: string;
        /** What `hardwall image runner` built, where the nodes can pull it. */
        runnerImage: string;
        /** Such as `gvisor`. */
        runtimeClass?: string | undefined;
        /** How long a Pod may take to be admitted, scheduled, pulled and started. Default 120,000. */
        startMs?: number | undefined;
      }
    | undefined;
  /** A run that asks for more memory than this goes to a container. Default 512. */
  localMemoryMb?: number | undefined;
  /** Refuses to run JavaScript in a runner that cannot seal itself with seccomp, as on macOS. Default false. */
  requireSeal?: boolean | undefined;
  /** Sends a run to a container by giving `'container'` or `true`. It cannot keep one out. */
  route?: ((request: RouteRequest) => MaybePromise<Tier | boolean | undefined | void>) | undefined;
}
