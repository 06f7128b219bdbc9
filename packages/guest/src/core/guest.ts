import {
  FETCH_IS_OFF,
  type Bridge,
  type FailureKind,
  type GuestSettings,
  type ThrownReport,
} from '@hardwall/protocol/bridge';
import { makeError } from '@hardwall/protocol/codec/decode';
import { encode } from '@hardwall/protocol/codec/encode';
import { codecFault, type Encoded } from '@hardwall/protocol/codec/format';
import * as safe from '@hardwall/protocol/codec/intrinsics';
import { MIN_LOG_ENTRY_BYTES } from '@hardwall/protocol/limits';
import type { LogLevel } from '@hardwall/protocol/records';
import type { LibraryHost } from '../library.js';
import { Calls, type Request } from './calls.js';
import { limber } from './limber.js';
import { Modules } from './modules.js';
import { Program, type Outcome } from './program.js';
import { afterMicrotask, Rejections } from './rejections.js';
import { describeThrown } from './stack.js';
import { installLibrary, type Services } from './standard-library.js';
import { needFunction, Timers } from './timers.js';
import { installTools, removeTools } from './tools.js';
import { bufferOf, receive } from './values.js';

const realm = globalThis;
const { now } = Date;

interface Run {
  logRoom: number;
  program: Program | undefined;
  /** Set when the program has fallen off its end. */
  outcome: Outcome | undefined;
}

/** One isolate's state, and the life of each run in it. */
export class Guest {
  readonly calls: Calls;
  readonly timers: Timers;
  readonly rejections = new Rejections();
  readonly #bridge: Bridge;
  readonly #modules: Modules;
  readonly #load: LibraryHost['load'];
  readonly #handles = safe.table<{ fn: unknown; holder: unknown }>();
  #handleCount = 0;
  #settings!: GuestSettings;
  #startedAt = 0;
  #run: Run | undefined;
  #firstProgram: Program | undefined;

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
    this.calls = new Calls(bridge);
    this.timers = new Timers(bridge);
    this.#modules = new Modules(bridge);
    this.#firstProgram = new Program(this.#modules);
    const queueMicrotask = (callback: unknown): void => {
      needFunction(callback, 'queueMicrotask');
      void afterMicrotask(() => this.#guarded(callback));
    };
    const services = (): Services => ({
      request: (service, args) => this.#request(service, args),
      randomBytes: (length) => new safe.builtins.Uint8Array(bridge.ask('random', length)),
      now: () => now() - this.#startedAt,
      log: (level, text) => this.#log(level, `${text}`),
      reportError: (error) => this.fail(error),
      backgroundTimer: (callback, delayMs) => this.timers.addDeadline(callback, delayMs),
    });
    this.#load = installLibrary(bridge, services, { ...this.timers.globals(), queueMicrotask });
    safe.define(realm, 'input', undefined);
  }

  limber(): void {
    limber(this.#modules);
  }

  /** Begins a run, so that whatever goes wrong from here on fails it. */
  configure(settings: GuestSettings): void {
    const previous: GuestSettings | undefined = this.#settings;
    this.#settings = settings;
    this.#begin();
    if (previous && safe.stringify(previous.tools) === safe.stringify(settings.tools)) return;
    if (previous) removeTools(realm, previous.tools);
    installTools(realm, settings.tools, this.calls);
    if (previous) return;

    this.#startedAt = now();
    if (!settings.freezeIntrinsics) return;
    this.rejections.watch();
    this.#load<{ freezeIntrinsics(): void }>('freeze').freezeIntrinsics();
  }

  setGlobal(index: number, value: Encoded): void {
    safe.define(realm, this.#settings.globals[index]!, receive(value));
  }

  start(source: string): void {
    const run = this.#run;
    if (!run) return;
    run.program = this.#firstProgram ?? new Program(this.#modules);
    this.#firstProgram = undefined;
    void run.program.run(
      source,
      this.#settings,
      (outcome) => this.#settle(run, outcome),
      (error) => run === this.#run && this.fail(error),
    );
  }

  invoke(handle: number, args: Encoded): void {
    const run = this.#begin();
    const { fn, holder } = this.#handles[handle]!;
    void (async (): Promise<void> => {
      try {
        const value: unknown = await safe.apply(fn as () => unknown, holder, receive(args) as unknown[]);
        this.#settle(run, { value, returned: value !== undefined, incidental: false });
      } catch (error) {
        if (run === this.#run) this.fail(error);
      }
    })();
  }

  idle(): void {
    if (!this.#run || this.timers.pending || this.judge()) return;
    if (this.#run.outcome) this.#finish(this.#run.outcome);
    else if (!this.timers.hasDeadline) this.#report('stuck', { name: '', message: '', stack: '' });
  }

  judge(): boolean {
    const report = this.rejections.first();
    if (!report) return false;
    const message = report.message || 'A promise was rejected with something that has no message.';
    this.#report('error', {
      ...report,
      message: `${message} (This rejection was never handled: await it, or catch it.)`,
    });
    return true;
  }

  fail(error: unknown): void {
    const run = this.#run;
    if (!run) return;
    const thrown = run.program?.thrown;
    const report = describeThrown(error, thrown && safe.is(thrown.value, error) ? thrown.site : undefined);
    if (run === this.#run) this.#report(codecFault(error) === 'too-large' ? 'too-large' : 'error', report);
  }

  #begin(): Run {
    this.timers.clear();
    this.rejections.clear();
    this.calls.open(this.#settings.payloadBytes);
    return (this.#run = { logRoom: this.#settings.logBytes, program: undefined, outcome: undefined });
  }

  #end(): void {
    this.#run = undefined;
    this.calls.close();
  }

  #settle(run: Run, outcome: Outcome): void {
    if (run !== this.#run) return;
    if (outcome.returned) this.#finish(outcome);
    else run.outcome = outcome;
  }

  #finish({ value, incidental }: Outcome): void {
    const retain = (fn: unknown, holder: unknown): number => {
      this.#handles[this.#handleCount] = { fn, holder };
      return this.#handleCount++;
    };
    let encoded: Encoded;
    try {
      encoded = encode(value, {
        maxBytes: this.#settings.payloadBytes,
        subject: 'The result',
        stacks: true,
        retain: this.#settings.lifetime === 'handles' ? retain : undefined,
      });
    } catch (error) {
      return incidental ? this.#finish({ value: undefined, returned: true, incidental: false }) : this.fail(error);
    }
    if (!this.#run) return;
    this.#end();
    this.#bridge.tell('finish', encoded.text, bufferOf(encoded), this.#handleCount);
  }

  #report(kind: FailureKind, { name, message, stack }: ThrownReport): void {
    this.#end();
    this.#bridge.tell('fail', kind, name, message, stack);
  }

  #guarded(callback: () => unknown): void {
    try {
      callback();
    } catch (error) {
      this.fail(error);
    }
  }

  /** Counts characters, to stop a flood at its source. The runner and the host count bytes. */
  #log(level: LogLevel, text: string): void {
    const run = this.#run;
    if (!run || run.logRoom < 0) return;
    const room = run.logRoom;
    run.logRoom -= text.length > MIN_LOG_ENTRY_BYTES ? text.length : MIN_LOG_ENTRY_BYTES;
    this.#bridge.tell('log', level, safe.slice(text, 0, room), run.logRoom < 0);
  }

  #request(service: 'subtle' | 'fetch', args: unknown[]): Request {
    if (service === 'subtle' || this.#settings.fetch) return this.calls.request(service, service, args);
    const refusal = makeError('TypeError', FETCH_IS_OFF);
    const reply = (async (): Promise<never> => {
      throw refusal;
    })();
    return { reply, cancel: () => {} };
  }
}
