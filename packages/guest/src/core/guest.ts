import {
  FETCH_IS_OFF,
  type Bridge,
  type FailureKind,
  type GuestSettings,
  type ThrownReport,
  type TurnClock,
} from '@hardwall/protocol/bridge';
import { makeError, type DecodeOptions } from '@hardwall/protocol/codec/decode';
import { encode } from '@hardwall/protocol/codec/encode';
import { codecErrorKind, type Encoded } from '@hardwall/protocol/codec/format';
import * as safe from '@hardwall/protocol/codec/intrinsics';
import { MIN_LOG_ENTRY_BYTES } from '@hardwall/protocol/limits';
import type { LogLevel } from '@hardwall/protocol/records';
import type { LibraryHost, ProcessHooks } from '../library.js';
import { Calls, type PendingCall } from './calls.js';
import { beginTurn, now } from './clock.js';
import { sendOutputs, writeFiles } from './files.js';
import { warmUp } from './warm-up.js';
import { forgetMisuse, withAwaitHint } from './missing-await.js';
import { Modules } from './modules.js';
import { installNodeGlobals, type NodeLoader } from './node.js';
import { Packages } from './packages.js';
import type { Parts } from './parts.js';
import { ProgramExecution, type Outcome } from './execution.js';
import { forgetErrors } from './recent-errors.js';
import { afterMicrotask, Rejections } from './rejections.js';
import { describeThrown } from './stack.js';
import { installLibrary, type Services } from './standard-library.js';
import { assertFunction, Timers } from './timers.js';
import { installTools, removeTools } from './tools.js';
import { pinUnreservedGlobals } from './unreserved-globals.js';
import { bufferOf, decodeTrusted } from './values.js';

const globalObject = globalThis;

interface Run {
  logCharactersLeft: number;
  execution: ProgramExecution | undefined;
  /** Set when the program has reached its end without a `return`. The run may still be waiting for timers or calls. */
  outcome: Outcome | undefined;
}

/** Holds the guest core's state for one isolate, and takes each run in that isolate from its start to its result. */
export class Guest {
  readonly calls: Calls;
  readonly timers: Timers;
  readonly parts: Parts;
  readonly rejections = new Rejections();
  /** Set under the `node` option, where the caller's Buffers arrive as Buffers. */
  toBuffer: DecodeOptions['toBuffer'];
  readonly #bridge: Bridge;
  readonly #modules: Modules;
  readonly #load: LibraryHost['load'];
  readonly #handles = safe.dictionary<{ fn: unknown; receiver: unknown }>();
  #handleCount = 0;
  #settings!: GuestSettings;
  #startedAt = 0;
  #run: Run | undefined;
  #firstExecution: ProgramExecution | undefined;
  #process: ProcessHooks | undefined;
  #exited = false;

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
    this.calls = new Calls(bridge);
    this.timers = new Timers(bridge);
    this.#modules = new Modules(bridge);
    this.#firstExecution = new ProgramExecution(this.#modules);
    const queueMicrotask = (callback: unknown): void => {
      assertFunction(callback, 'queueMicrotask');
      void afterMicrotask(() => this.#callOrFail(callback));
    };
    const timers = { ...this.timers.globals(), queueMicrotask };
    const services = (): Services => ({
      request: (service, args) => this.#request(service, args),
      randomBytes: (length) => new safe.builtins.Uint8Array(bridge.query('random', length)),
      now: () => now() - this.#startedAt,
      log: (level, text) => this.#log(level, `${this.#process?.takeLine(level) ?? ''}${text}`),
      reportError: (error) => this.#uncaught(error),
      backgroundTimer: (callback, delayMs) => this.timers.addBackgroundTimer(callback, delayMs),
      logRoom: () => this.#run?.logCharactersLeft ?? 0,
      require: (specifier) => this.#modules.require(specifier),
      attachProcess: (hooks) => void (this.#process = hooks),
      exit: () => this.#exit(),
    });
    this.parts = installLibrary(bridge, services, timers);
    this.#load = this.parts.load;
    safe.define(globalObject, 'input', undefined);
  }

  warmUp(): void {
    warmUp(this.#modules);
  }

  beginTurn(clock: TurnClock): void {
    this.parts.forgetPreloaded();
    beginTurn(clock, this.#load, this.#bridge);
  }

  /** Begins a run and installs its tools. Any error from this point on fails that run. */
  configure(settings: GuestSettings): void {
    const previous: GuestSettings | undefined = this.#settings;
    this.#settings = settings;
    this.#begin();
    if (!previous || safe.stringify(previous.tools) !== safe.stringify(settings.tools)) {
      if (previous) removeTools(globalObject, previous.tools);
      installTools(globalObject, settings.tools, this.calls);
    }
    if (settings.node) this.#turnOnNode();
    if (settings.packages.length > 0)
      this.#modules.packages ??= new Packages(this.#bridge, (specifier) => this.#modules.require(specifier));
    if (this.#modules.packages) this.#modules.packages.list = settings.packages;
    if (previous) return;

    this.#startedAt = now();
    if (!settings.freezeIntrinsics) return;
    this.rejections.watch();
    this.#modules.functionText.restore(false);
    if (settings.lifetime !== 'context') pinUnreservedGlobals(settings.globals);
    this.#load<{ freezeIntrinsics(): void }>('freeze').freezeIntrinsics();
  }

  setGlobal(index: number, value: Encoded): void {
    safe.define(globalObject, this.#settings.globals[index]!, decodeTrusted(value, this.toBuffer));
  }

  writeFiles(files: Encoded): void {
    writeFiles(this.#load, files);
  }

  start(source: string): void {
    const run = this.#run;
    if (!run) return;
    run.execution = this.#firstExecution ?? new ProgramExecution(this.#modules);
    this.#firstExecution = undefined;
    void run.execution.run(
      source,
      this.#settings,
      (outcome) => this.#recordOutcome(run, outcome),
      (error) => {
        if (run !== this.#run) return;
        // If a listener takes the error, the run goes on for as long as it has timers or calls.
        run.outcome = { value: undefined, returned: false, discardable: true };
        this.#uncaught(error);
      },
    );
    this.#process?.runTicks();
  }

  tick(): void {
    this.#callOrFail(() => this.timers.tick());
    this.#process?.runTicks();
  }

  /** Begins a run that calls a function which an earlier run returned as a handle. */
  invoke(handle: number, args: Encoded): void {
    const run = this.#begin();
    const { fn, receiver } = this.#handles[handle]!;
    void (async (): Promise<void> => {
      try {
        const value: unknown = await safe.apply(
          fn as () => unknown,
          receiver,
          decodeTrusted(args, this.toBuffer) as unknown[],
        );
        this.#recordOutcome(run, { value, returned: value !== undefined, discardable: false });
      } catch (error) {
        if (run === this.#run) this.fail(error);
      }
    })();
  }

  /**
   * Called when no code is running and no call is in flight. Unless a timer is pending, the run is finished or stuck.
   */
  idle(): void {
    if (this.#process) this.#offerRejections();
    if (!this.#run || this.timers.pending || this.failOnUnhandledRejection()) return;
    if (this.#run.outcome) this.#finish(this.#run.outcome);
    else if (!this.timers.hasBackgroundTimer)
      this.#reportFailure('stuck', { name: '', message: '', stack: '', details: '' });
  }

  /** Fails the run if a rejected promise still has no handler, and returns whether it did. */
  failOnUnhandledRejection(): boolean {
    const report = this.rejections.first();
    // `process.exit` throws to unwind the stack, which leaves the promises of async functions rejected.
    if (!report || this.#exited) return false;
    const message = report.message || 'A promise was rejected with something that has no message.';
    this.#reportFailure('error', {
      ...report,
      message: `${message} (This rejection was never handled: await it, or catch it.)`,
    });
    return true;
  }

  fail(error: unknown): void {
    const run = this.#run;
    if (!run) return;
    const thrown = run.execution?.thrown;
    const report = describeThrown(error, thrown && safe.is(thrown.value, error) ? thrown.site : undefined);
    if (run === this.#run) this.#reportFailure(codecErrorKind(error) === 'too-large' ? 'too-large' : 'error', report);
  }

  #turnOnNode(): void {
    installNodeGlobals(this.#load);
    this.#modules.node = () => this.#load<NodeLoader>('node');
    this.toBuffer = (bytes) => this.#load<{ Buffer: BufferConstructor }>('buffer').Buffer.from(bytes);
  }

  #exit(): void {
    if (!this.#run) return;
    this.#exited = true;
    this.#finish({ value: this.#run.outcome?.value, returned: true, discardable: true });
    this.#bridge.notify('exit');
  }

  /** Lets `process` end the run. Returns false if the run has failed instead, as it does when its exit code is not 0. */
  #exitsCleanly(): boolean {
    try {
      const code = this.#process?.end(false);
      if (code) throw makeError('ExitError', `The program exited with code ${code}.`);
    } catch (error) {
      this.fail(error);
    }
    return this.#run !== undefined;
  }

  #begin(): Run {
    this.#exited = false;
    this.timers.clear();
    this.rejections.clear();
    forgetMisuse();
    forgetErrors();
    this.calls.open(this.#settings);
    return (this.#run = { logCharactersLeft: this.#settings.logBytes, execution: undefined, outcome: undefined });
  }

  #end(): void {
    this.#run = undefined;
    this.calls.close();
  }

  #recordOutcome(run: Run, outcome: Outcome): void {
    if (run !== this.#run) return;
    if (outcome.returned) this.#finish(outcome);
    else run.outcome = outcome;
  }

  #finish({ value, discardable }: Outcome): void {
    if (this.#process && !this.#exitsCleanly()) return;
    const retain = (fn: unknown, receiver: unknown): number => {
      this.#handles[this.#handleCount] = { fn, receiver };
      return this.#handleCount++;
    };
    let encoded: Encoded;
    try {
      encoded = encode(value, {
        maxBytes: this.#settings.payloadBytes,
        subject: 'The result',
        stacks: true,
        toJSON: this.#settings.toJSON,
        retain: this.#settings.lifetime === 'handles' ? retain : undefined,
      });
    } catch (error) {
      return discardable ? this.#finish({ value: undefined, returned: true, discardable: false }) : this.fail(error);
    }
    if (!this.#run) return;
    try {
      sendOutputs(this.#load, this.#bridge, this.#settings);
    } catch (error) {
      return this.fail(error);
    }
    this.#end();
    this.#bridge.notify('finish', encoded.text, bufferOf(encoded), this.#handleCount);
  }

  #reportFailure(kind: FailureKind, { name, message, stack, details }: ThrownReport): void {
    if (this.#run) this.#process?.end(true);
    try {
      sendOutputs(this.#load, this.#bridge, this.#settings);
    } catch {
      // What a failed program wrote is still useful, but a failure to collect it must not hide the first one.
    }
    this.#end();
    this.#bridge.notify('fail', kind, name, withAwaitHint(name, message), stack, details);
  }

  #callOrFail(callback: () => unknown): void {
    try {
      callback();
    } catch (error) {
      this.#uncaught(error);
    }
  }

  /** Fails the run, unless the program listens for `uncaughtException`. */
  #uncaught(error: unknown): void {
    try {
      if (this.#run && !this.#process?.offer('uncaughtException', error)) this.fail(error);
    } catch (second) {
      this.fail(second);
    }
  }

  /** The runner reports only a copy of each reason, so that is what a listener gets. */
  #offerRejections(): void {
    for (let report; this.#run && (report = this.rejections.first()); this.rejections.remove(report.message)) {
      if (!this.#process!.offer('unhandledRejection', makeError(report.name, report.message))) return;
    }
  }

  /**
   * Applies `logBytes` in characters, to stop a flood of logs at its source. The runner and the host count exact bytes.
   */
  #log(level: LogLevel, text: string): void {
    const run = this.#run;
    if (!run || run.logCharactersLeft < 0) return;
    const room = run.logCharactersLeft;
    run.logCharactersLeft -= text.length > MIN_LOG_ENTRY_BYTES ? text.length : MIN_LOG_ENTRY_BYTES;
    this.#bridge.notify('log', level, safe.slice(text, 0, room), run.logCharactersLeft < 0);
  }

  #request(service: 'subtle' | 'fetch', args: unknown[]): PendingCall {
    if (service === 'subtle' || this.#settings.fetch) return this.calls.request(service, service, args);
    const error = makeError('TypeError', FETCH_IS_OFF);
    const reply = (async (): Promise<never> => {
      throw error;
    })();
    return { reply, cancel: () => {} };
  }
}
