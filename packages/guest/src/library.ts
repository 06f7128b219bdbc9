import type { TurnClock } from '@hardwall/protocol/bridge';
import type { LogLevel } from '@hardwall/protocol/records';

/**
 * The standard library is split into parts, one for each file in `lazy/`, that are loaded on first use. This is
 * everything that the guest core gives to a part. Guest code never sees it.
 */
export interface LibraryHost {
  /**
   * The language's own globals, as they were before any guest code ran. Each part takes `Map`, `JSON` and so on from
   * here, in case a guest has replaced them.
   */
  readonly intrinsics: Readonly<Record<string, unknown>>;
  /** What each `node-…` part sees as its globals: all that a guest has, in a form that it cannot replace. */
  readonly nodeGlobals: object;
  /** Returns the exports of `lazy/<name>.ts`, which is evaluated once in each isolate. */
  load<T>(name: string): T;
  /** Calls `visit` with the exports of each part that is already loaded, and of each later part before it is used. */
  eachLoaded(visit: (exports: unknown) => void): void;
  /** A part may be evaluated before its run begins. This runs a step that needs the run, once the guest uses the part. */
  whenUsed(step: () => void): void;
  /** Requests work outside the isolate. The runner serves `subtle`, and the caller's process serves `fetch`. */
  request(service: 'subtle' | 'fetch', args: unknown[]): { reply: Promise<unknown>; cancel(): void };
  /** Returns up to 65,536 bytes from the runner's secure random generator. */
  randomBytes(length: number): Uint8Array;
  /** Returns the milliseconds since the isolate's first run began. */
  now(): number;
  log(level: LogLevel, text: string): void;
  /** Fails the run, just as an uncaught error would. */
  reportError(error: unknown): void;
  /** Starts a timer that the run does not wait for. */
  backgroundTimer(callback: () => void, delayMs: number): void;
  /** Returns how many more characters the run may log. */
  logRoom(): number;
  /** Loads a module as the program's own `require` does. */
  require(specifier: string): unknown;
  /** Lets `process` take part in this run and in each later one. */
  attachProcess(hooks: ProcessHooks): void;
  /** Ends the run now, with the exit code that `ProcessHooks.end` gives. The caller must then unwind the stack. */
  exit(): void;
}

export interface ProcessHooks {
  /** Takes the unfinished line of output, if an entry at this level continues it. Otherwise it logs that line. */
  takeLine(level: LogLevel): string;
  /** Runs the callbacks of `process.nextTick`. */
  runTicks(): void;
  /** Offers an error to the program's listeners for it, and returns whether there were any. A listener may throw. */
  offer(event: 'uncaughtException' | 'unhandledRejection', error: unknown): boolean;
  /** Emits `exit`, logs any unfinished line and returns the exit code, which it resets for the next run. */
  end(failed: boolean): number;
}

/** The default export of each file in `lazy/`. */
export type Library<T> = (host: LibraryHost) => T;

/** The clock of a durable run. */
export interface RecordedClock {
  beginTurn(clock: TurnClock): void;
  /** The time, less that for which the run has been paused. */
  runTime(): number;
}
