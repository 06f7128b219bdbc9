// The contract between a runner and the guest core in its isolate. Only strings, numbers and buffers cross.

import type { ToolManifest } from './manifest.js';
import type { Lifetime } from './messages.js';
import type { LogLevel } from './records.js';

/** The name by which prepared source reaches the guest core's hooks. */
export const HOOKS = '__hardwall';

/** The script names in a guest's stack. A frame of any other script is ours, and is left out. */
export const PROGRAM_FILE_PREFIX = 'program';
export const MODULE_FILE_PREFIX = 'module:';

/** The message of what `GuestEvent.Seal` throws, when it has done its work. */
export const SEALED = 'sealed';

export const FETCH_IS_OFF = 'fetch is off in this sandbox, which has no network.';

/** The runner enters an isolate with a list of events, each four arguments: the event, a number, text and bytes. */
export const enum GuestEvent {
  Seal,
  /** A run is on its way to this unused isolate. */
  Limber,
  /** text: `GuestSettings` */
  Configure,
  /** number: an index into the settings' `globals`; a value */
  Global,
  /** text: prepared source */
  Start,
  /** number: a handle; a value: the arguments */
  Invoke,
  /** number: a call; a value */
  Reply,
  /** number: a call; a value: its `CallFailure` */
  Refusal,
  /** A timer may be due. */
  Tick,
  /** text: a `ThrownReport` of a promise that was rejected and had no handler when its turn ended */
  Rejection,
  /** Nothing is running and no call is in flight. */
  Idle,
  /** The run is over: fail it if a rejection is still unhandled. */
  Judge,
}

export type Enter = (...slots: (number | string | ArrayBuffer | undefined)[]) => void;

export interface GuestSettings {
  /** The program's name in a stack. */
  file: string;
  globals: string[];
  tools: ToolManifest;
  fetch: boolean;
  freezeIntrinsics: boolean;
  lifetime: Lifetime;
  payloadBytes: number;
  logBytes: number;
}

export interface ThrownReport {
  name: string;
  message: string;
  stack: string;
}

export type Service = 'tool' | 'fetch' | 'subtle';
export type FailureKind = 'error' | 'too-large' | 'stuck';

/** What the guest core tells the runner, without waiting. */
export interface Notices {
  log(level: LogLevel, text: string, cut: boolean): void;
  call(id: number, service: Service, name: string, text: string, bytes: ArrayBuffer | undefined): void;
  cancel(id: number): void;
  wake(delayMs: number): void;
  finish(text: string, bytes: ArrayBuffer | undefined, handles: number): void;
  fail(kind: FailureKind, name: string, message: string, stack: string): void;
}

/** What the guest core asks of the runner, and waits for. */
export interface Questions {
  library(name: string): string;
  /** Prepared source, which throws if the module is not allowed or does not parse. */
  module(specifier: string): string;
  /** The same frames of a stack, with their places in the caller's own text. */
  locate(frames: string): string;
  random(length: number): ArrayBuffer;
}

export interface Bridge {
  tell<K extends keyof Notices>(notice: K, ...args: Parameters<Notices[K]>): void;
  ask<K extends keyof Questions>(question: K, ...args: Parameters<Questions[K]>): ReturnType<Questions[K]>;
}
