import { GuestEvent, SEALED, type EnterIsolate, type Notifications, type Queries } from '@hardwall/protocol/bridge';
import type { Encoded } from '@hardwall/protocol/codec/format';
import ivm from 'isolated-vm';
import { ownFile } from '../own-files.js';

/** One event for the guest core. `GuestEvent` says what the other items mean for each kind. */
export type IsolateEvent = [
  event: GuestEvent,
  number?: number,
  text?: string,
  bytes?: ivm.Copy<ArrayBuffer> | undefined,
];

/** Receives the isolate's callbacks. It is the run that is using the isolate now. */
export interface IsolateListener {
  notifications: Notifications;
  queries: Queries;
  onUnhandledRejection(reason: unknown): void;
  /** Is called when V8 has run out of memory, after which the isolate's thread never returns. */
  onOutOfMemory(): void;
}

/** A script that evaluates to a function, and does nothing else. */
export interface ReusableScript {
  key: string;
  source: string;
  cachedData?: ivm.ExternalCopy<ArrayBuffer> | undefined;
}

const BOOT_FILE = 'hardwall';
const sources = new Map<string, string>();
let bootCache: ivm.ExternalCopy<ArrayBuffer> | undefined;

/** Returns the bundled source of the guest core (`boot`), or of a part of the standard library. */
export function guestSource(name: string): string {
  if (!/^[\w-]+$/.test(name)) throw new Error('not a part of the standard library');
  if (!sources.has(name)) sources.set(name, ownFile(`guest/${name}.js`));
  return sources.get(name)!;
}

/**
 * Builds an event that carries a value. The bytes are copied at once, since the next read may overwrite their buffer.
 */
export function eventWithValue(event: GuestEvent, number: number, { text, bytes }: Encoded): IsolateEvent {
  const copy = bytes && new ivm.ExternalCopy(new Uint8Array(bytes).buffer, { transferOut: true });
  return [event, number, text, copy?.copyInto({ release: true, transferIn: true })];
}

/**
 * V8 normally compiles a function only when it is first called, so a code cache would hold almost none of them. A cache
 * is valid only under the flags that it was made with, so the flag is restored before the script is compiled again.
 */
function compileEagerly(compile: () => void): void {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--no-lazy');
  try {
    compile();
  } finally {
    setFlagsFromString('--lazy');
  }
}

/** A V8 isolate with the guest core booted in it. No guest code has run in a new one. */
export class GuestIsolate {
  readonly memoryMb: number;
  listener: IsolateListener | undefined;
  readonly #isolate: ivm.Isolate;
  readonly #context: ivm.Context;
  readonly #enter: ivm.Reference<EnterIsolate>;

  constructor(memoryMb: number) {
    this.memoryMb = memoryMb;
    this.#isolate = new ivm.Isolate({
      memoryLimit: memoryMb,
      onCatastrophicError: () => this.listener?.onOutOfMemory(),
      onUnhandledRejection: (reason) => this.listener?.onUnhandledRejection(reason),
    });
    // Guard (no-references): no isolated-vm Reference is put in this context, since one leads out of the isolate.
    const context = this.#isolate.createContextSync();
    const script = this.#isolate.compileScriptSync(guestSource('boot'), { filename: BOOT_FILE, cachedData: bootCache });

    type Handler = (...args: unknown[]) => unknown;
    const notify = (notification: keyof Notifications, ...args: unknown[]): unknown =>
      (this.listener?.notifications[notification] as Handler | undefined)?.(...args);
    const query = (name: keyof Queries, ...args: unknown[]): unknown =>
      (this.listener?.queries[name] as Handler | undefined)?.(...args);
    const boot = script.runSync(context, { reference: true, release: true }) as ivm.Reference<Handler>;
    const bridge = [new ivm.Callback(notify, { ignored: true }), new ivm.Callback(query)];
    this.#enter = boot.applySync(undefined, bridge, { result: { reference: true } }) as ivm.Reference<EnterIsolate>;
    boot.release();
    this.#context = context;
    // Guard (hidden-realm): isolated-vm's second realm would give a guest WebAssembly again.
    this.#sealHiddenRealm();
  }

  get disposed(): boolean {
    return this.#isolate.isDisposed;
  }

  get cpuMs(): number {
    return Number(this.#isolate.cpuTime) / 1e6;
  }

  /** Call this only between turns, because it blocks until it has the isolate's lock. */
  usedBytes(): number {
    const heap = this.#isolate.getHeapStatisticsSync();
    return heap.used_heap_size + heap.externally_allocated_size;
  }

  /**
   * Creates or wakes the isolate's thread, and runs a trivial program on it. Call this only before any guest code has
   * run.
   */
  warmUp(): void {
    this.#enter.applyIgnored(undefined, [GuestEvent.WarmUp]);
  }

  /**
   * Delivers events in one turn on the isolate's own thread. The promise resolves once the guest's microtasks have run
   * and all of its notifications have arrived.
   */
  deliver(events: IsolateEvent[]): Promise<unknown> {
    const slots: unknown[] = [];
    for (const [event, number, text, bytes] of events) slots.push(event, number, text, bytes);
    // isolated-vm captures the stack of its caller, so it is called straight from a microtask, where the stack is
    // empty.
    return Promise.resolve().then(this.#enter.apply.bind(this.#enter, undefined, slots as never, undefined));
  }

  /**
   * Saves a code cache, so that later isolates need not compile the guest core. Compiling the source again finds this
   * isolate's copy of it, so the cache also covers each inner function that has run here. Call this only on an isolate
   * in which no guest code has run.
   */
  shareCompiledCore(): void {
    if (bootCache) return;
    this.#enter.applySync(undefined, [GuestEvent.WarmUp]);
    const script = this.#isolate.compileScriptSync(guestSource('boot'), {
      filename: BOOT_FILE,
      produceCachedData: true,
    });
    bootCache = (script as ivm.Script & ivm.CachedDataResult).cachedData;
  }

  /**
   * Compiles a script and hands its function to the guest core. Call this only on an isolate in which no guest code has
   * run, since the code cache that it may produce goes into later isolates.
   */
  precompile(reusable: ReusableScript): void {
    const { key, source, cachedData } = reusable;
    try {
      if (!cachedData) compileEagerly(() => this.#isolate.compileScriptSync(source, { filename: BOOT_FILE }));
      const options = cachedData ? { cachedData } : { produceCachedData: true };
      const script = this.#isolate.compileScriptSync(source, { filename: BOOT_FILE, ...options });
      reusable.cachedData ??= (script as ivm.Script & ivm.CachedDataResult).cachedData;
      const compiled = script.runSync(this.#context, { reference: true, release: true });
      this.#enter.applySync(undefined, [GuestEvent.Precompiled, key, compiled.derefInto({ release: true })] as never);
    } catch {
      // The script does not parse. A guest that asks for it gets its source, and so the error.
    }
  }

  /** Evaluates a part of the library that has been precompiled. Call this only before any guest code has run. */
  preload(name: string): void {
    this.#enter.applySync(undefined, [GuestEvent.Preload, 0, name] as never);
  }

  dispose(): void {
    this.listener = undefined;
    if (!this.disposed) this.#isolate.dispose();
  }

  #sealHiddenRealm(): void {
    // Success is reported by throwing. The limit of zero saves isolated-vm from capturing and formatting a stack for
    // it.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    try {
      this.#enter.applySync(undefined, [GuestEvent.SealHiddenRealm]);
    } catch (error) {
      if ((error as Error).message === SEALED) return;
    } finally {
      Error.stackTraceLimit = stackTraceLimit;
    }
    throw new Error('This version of isolated-vm has a hidden realm that could not be sealed.');
  }
}
