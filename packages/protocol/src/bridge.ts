// The contract between a runner and the guest core, which is Hardwall's own code inside an isolate. Only strings,
// numbers and buffers pass between them.

import type { RunSettings } from './messages.js';
import type { LogLevel } from './records.js';

/** The name of the variable through which prepared source calls the guest core's hooks. */
export const HOOKS = '__hardwall';

/**
 * The only edits that the runner makes inside a program's functions. Each is an insertion, so removing it from a
 * function's text gives back what was written. The comments tell them from anything that a program would contain.
 */
export const INSERTIONS = {
  /** Goes after `throw`. */
  thrown: ` ${HOOKS}/**/.thrown=`,
  /** Goes before the `import` of `import()` and `import.meta`. */
  import: `${HOOKS}/**/.`,
  /** Goes before the name of a function that a context declares. */
  hoisted: `/**/${HOOKS}_`,
} as const;

/** How the names of a guest's scripts begin. A stack frame from any other script is internal, and is hidden. */
export const PROGRAM_FILE_PREFIX = 'program';
export const MODULE_FILE_PREFIX = 'module:';

/** The message of the value that `GuestEvent.SealHiddenRealm` throws when it has succeeded. */
export const SEALED = 'sealed';

/** Begins the script that refuses a module. Under the `node` option, the guest core looks among Node's modules first. */
export const UNKNOWN_MODULE = '/*unknown*/';

export const FETCH_IS_OFF = 'fetch is off in this sandbox, which has no network.';

/**
 * The runner enters an isolate with a list of events. Each event is four arguments: its kind, a number, a text and a
 * buffer. Where an event carries an encoded value, the text and the buffer hold it.
 */
export const enum GuestEvent {
  /** Empties isolated-vm's hidden realm. It is sent once, right after boot. */
  SealHiddenRealm,
  /** Warms up an unused isolate, because a run is about to arrive. */
  WarmUp,
  /** Gives an unused isolate a compiled script. It comes alone, as its kind, the script's key and its function. */
  Precompiled,
  /** Has an unused isolate evaluate a precompiled part of the library. The text is its name. */
  Preload,
  /** Begins a run. The text is `GuestSettings` as JSON. */
  Configure,
  /** Sets a global to the value. The number is an index into the settings' `globals`. */
  SetGlobal,
  /** Writes files into the file system in memory. The value is a list of `InputFile`. */
  WriteFiles,
  /** Runs the program. The text is its prepared source. */
  Start,
  /** Calls a retained function. The number is its handle, and the value is the list of arguments. */
  Invoke,
  /** Resolves a call with the value. The number is the call's id. */
  Reply,
  /** Rejects a call. The number is the call's id, and the value is a `CallFailure`. */
  ErrorReply,
  /** Fires the earliest timer, if it is due. */
  Tick,
  /** Reports a rejected promise that had no handler when its turn ended. The text is a `ThrownReport` as JSON. */
  Rejection,
  /** Says that no code is running and no call is in flight. */
  Idle,
  /** Fails the run, which has otherwise finished, if a rejection is still unhandled. */
  CheckRejections,
  /** Begins each turn of a durable run. The text is a `TurnClock` as JSON. */
  Clock,
}

export type EnterIsolate = (...slots: (number | string | ArrayBuffer | undefined)[]) => void;

export interface GuestSettings extends RunSettings {
  /** The program's file name in stack traces. */
  file: string;
  payloadBytes: number;
  logBytes: number;
}

/** The time, how much of the time so far the run was paused, and in a replay each read's number and what it showed. */
export type TurnClock = [time: number, pausedMs: number, recorded: number[] | null];

export interface ThrownReport {
  name: string;
  message: string;
  stack: string;
  /** The error's `ErrorDetails` as JSON, or an empty string. */
  details: string;
}

export type Service = 'tool' | 'fetch' | 'subtle';
export type FailureKind = 'error' | 'too-large' | 'stuck';

/** The messages that the guest core sends to the runner without waiting for an answer. */
export interface Notifications {
  log(level: LogLevel, text: string, cut: boolean): void;
  call(id: number, service: Service, name: string, text: string, bytes: ArrayBuffer | undefined): void;
  cancel(id: number): void;
  wake(delayMs: number): void;
  /** In a durable run, says that the clock has moved on at this read of it in the turn. */
  clock(read: number, time: number): void;
  usedScript(key: string): void;
  outputs(text: string, bytes: ArrayBuffer | undefined): void;
  finish(text: string, bytes: ArrayBuffer | undefined, handles: number): void;
  fail(kind: FailureKind, name: string, message: string, stack: string, details: string): void;
  /** Follows the outcome of a program that called `process.exit`. That program may catch the exit and go on running. */
  exit(): void;
}

/** The synchronous requests that the guest core makes of the runner. */
export interface Queries {
  /** Returns the source of a part of the standard library. */
  library(name: string): string;
  /** Returns a module's prepared source. That source throws when run if the module is not allowed or does not parse. */
  module(specifier: string): string;
  /** Returns a package's file, an empty string if there is none, or null if it has not come from the host yet. */
  packageFile(bundleId: string, key: string): string | null;
  /** Returns the same stack frames, with their positions mapped back to the caller's original source. */
  locate(frames: string): string;
  /** Returns how a function of an ES module was written, given its converted text. For any other, it returns ''. */
  functionText(text: string): string;
  random(length: number): ArrayBuffer;
}

export interface Bridge {
  notify<K extends keyof Notifications>(notification: K, ...args: Parameters<Notifications[K]>): void;
  query<K extends keyof Queries>(name: K, ...args: Parameters<Queries[K]>): ReturnType<Queries[K]>;
}
