import type { LogLevel } from '@hardwall/protocol/records';

/** All that a lazily loaded part of the standard library gets from the core. Guest code never sees it. */
export interface LibraryHost {
  /** The language's own globals, as they were before any guest code ran. Each part takes `Map`, `JSON` and so on from here. */
  readonly intrinsics: Readonly<Record<string, unknown>>;
  /** The exports of `lazy/<name>.ts`, evaluated once for each isolate. */
  load<T>(name: string): T;
  /** Calls `visit` with the exports of each part that has been loaded, and of each later one before it is used. */
  eachLoaded(visit: (exports: unknown) => void): void;
  /** Work done outside the isolate: `subtle` by the runner, `fetch` by the caller. Values cross by the codec. */
  request(service: 'subtle' | 'fetch', args: unknown[]): { reply: Promise<unknown>; cancel(): void };
  /** Up to 65,536 bytes from the runner's secure generator. */
  randomBytes(length: number): Uint8Array;
  /** Milliseconds since the isolate was given to its caller. */
  now(): number;
  log(level: LogLevel, text: string): void;
  /** Fails the run, as an error that nothing caught does. */
  reportError(error: unknown): void;
  /** A timer that does not keep the run waiting. */
  backgroundTimer(callback: () => void, delayMs: number): void;
}

/** The default export of each file in `lazy/`. */
export type Library<T> = (host: LibraryHost) => T;
