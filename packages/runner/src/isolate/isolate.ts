import { GuestEvent, SEALED, type Enter, type Notices, type Questions } from '@hardwall/protocol/bridge';
import type { Encoded } from '@hardwall/protocol/codec/format';
import ivm from 'isolated-vm';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export type Delivery = [event: GuestEvent, number?: number, text?: string, bytes?: ivm.Copy<ArrayBuffer> | undefined];

/** Whoever is using the isolate now. */
export interface Occupant {
  notices: Notices;
  questions: Questions;
  unhandledRejection(reason: unknown): void;
  /** V8 has run out of memory, and the isolate's thread will never return. */
  catastrophe(): void;
}

const BOOT_FILE = 'hardwall';
const sources = new Map<string, string>();
let bootCache: ivm.ExternalCopy<ArrayBuffer> | undefined;

export function guestSource(name: string): string {
  if (!/^[\w-]+$/.test(name)) throw new Error('not a part of the standard library');
  if (!sources.has(name)) sources.set(name, readFileSync(join(__dirname, 'guest', `${name}.js`), 'utf8'));
  return sources.get(name)!;
}

/** It copies the bytes at once, since they may be a view of a buffer that the next read fills. */
export function withValue(event: GuestEvent, number: number, { text, bytes }: Encoded): Delivery {
  const copy = bytes && new ivm.ExternalCopy(new Uint8Array(bytes).buffer, { transferOut: true });
  return [event, number, text, copy?.copyInto({ release: true, transferIn: true })];
}

/** A new isolate with the guest core booted in it, and no guest code run yet. */
export class GuestIsolate {
  readonly memoryMb: number;
  occupant: Occupant | undefined;
  readonly #isolate: ivm.Isolate;
  readonly #enter: ivm.Reference<Enter>;

  constructor(memoryMb: number) {
    this.memoryMb = memoryMb;
    this.#isolate = new ivm.Isolate({
      memoryLimit: memoryMb,
      onCatastrophicError: () => this.occupant?.catastrophe(),
      onUnhandledRejection: (reason) => this.occupant?.unhandledRejection(reason),
    });
    // Guard (no-references): no isolated-vm Reference is put in this context, since one leads out of the isolate.
    const context = this.#isolate.createContextSync();
    const script = this.#isolate.compileScriptSync(guestSource('boot'), { filename: BOOT_FILE, cachedData: bootCache });

    type Handler = (...args: unknown[]) => unknown;
    const tell = (notice: keyof Notices, ...args: unknown[]): unknown =>
      (this.occupant?.notices[notice] as Handler | undefined)?.(...args);
    const ask = (question: keyof Questions, ...args: unknown[]): unknown =>
      (this.occupant?.questions[question] as Handler | undefined)?.(...args);
    const boot = script.runSync(context, { reference: true, release: true }) as ivm.Reference<Handler>;
    const bridge = [new ivm.Callback(tell, { ignored: true }), new ivm.Callback(ask)];
    this.#enter = boot.applySync(undefined, bridge, { result: { reference: true } }) as ivm.Reference<Enter>;
    boot.release();
    context.release();
    // Guard (hidden-realm): isolated-vm's second realm would give a guest WebAssembly again.
    this.#seal();
  }

  get disposed(): boolean {
    return this.#isolate.isDisposed;
  }

  get cpuMs(): number {
    return Number(this.#isolate.cpuTime) / 1e6;
  }

  /** Only between turns: it takes the isolate's lock. */
  usedBytes(): number {
    const heap = this.#isolate.getHeapStatisticsSync();
    return heap.used_heap_size + heap.externally_allocated_size;
  }

  /** Only before any guest's code. It makes the isolate's thread, or wakes it. */
  limber(): void {
    this.#enter.applyIgnored(undefined, [GuestEvent.Limber]);
  }

  /** One turn, on the isolate's own thread. It resolves once microtasks have run and every notice has arrived. */
  deliver(deliveries: Delivery[]): Promise<unknown> {
    const slots: unknown[] = [];
    for (const [event, number, text, bytes] of deliveries) slots.push(event, number, text, bytes);
    // From a microtask with no frame of ours, since isolated-vm captures the stack of whoever calls it.
    return Promise.resolve().then(this.#enter.apply.bind(this.#enter, undefined, slots as never, undefined));
  }

  /**
   * Lets later isolates skip compiling the guest core. Compiling it again finds this isolate's copy, so the cache
   * also holds each inner function that has run here. Only for an isolate that has seen no guest's code.
   */
  shareCompiledCore(): void {
    if (bootCache) return;
    this.#enter.applySync(undefined, [GuestEvent.Limber]);
    const script = this.#isolate.compileScriptSync(guestSource('boot'), {
      filename: BOOT_FILE,
      produceCachedData: true,
    });
    bootCache = (script as ivm.Script & ivm.CachedDataResult).cachedData;
  }

  dispose(): void {
    this.occupant = undefined;
    if (!this.disposed) this.#isolate.dispose();
  }

  #seal(): void {
    // Success is an error, whose stack isolated-vm would capture and format.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    try {
      this.#enter.applySync(undefined, [GuestEvent.Seal]);
    } catch (error) {
      if ((error as Error).message === SEALED) return;
    } finally {
      Error.stackTraceLimit = stackTraceLimit;
    }
    throw new Error('This version of isolated-vm has a hidden realm that could not be sealed.');
  }
}
