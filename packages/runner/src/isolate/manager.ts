import { FrameReader, type FrameWriter } from '@hardwall/protocol/frames';
import type { HostMessage, ResultMessage, RunMessage, RunnerMessage } from '@hardwall/protocol/messages';
import type { PackageFiles } from '@hardwall/protocol/packages';
import { packValue, unpackValue, unpackValues } from '@hardwall/protocol/payload';
import { now } from '../clock.js';
import { setCompilationCache } from '../v8-flags.js';
import type { BusyPoll } from './busy-poll.js';
import { noteFreshIsolate, precompileRecent } from './code-cache.js';
import { GuestIsolate } from './isolate.js';
import { residentMemory } from './meter.js';
import { IsolateRun, type RunReport } from './run.js';
import { createIsolateState, type IsolateState, type AssignedIsolate } from './state.js';

/** Cleanup waits this long after a result. The host often shares this CPU core, and should handle the result first. */
const CLEANUP_DELAY_MS = 2;
/** After this long, other work has probably pushed the spare isolate out of the CPU caches. */
const COLD_AFTER_MS = 5;

/**
 * Handles the host's messages. It serves one run at a time, each in a fresh isolate unless the last one was retained.
 */
export class IsolateManager {
  readonly #input = new FrameReader({ headerBytes: Infinity, payloadBytes: Infinity });
  readonly #output: FrameWriter;
  readonly #busyPoll: BusyPoll;
  /** An unused isolate that is ready for the next run. */
  #spare: IsolateState | undefined;
  #spareWarmAt = now();
  /** The isolate of a context or of live handles, which later runs use too. */
  #retained: AssignedIsolate | undefined;
  #run: IsolateRun | undefined;
  /** The last run's isolate, which may not have been disposed of yet. */
  #used: GuestIsolate | undefined;

  constructor(output: FrameWriter, first: GuestIsolate, busyPoll: BusyPoll) {
    this.#busyPoll = busyPoll;
    this.#output = output;
    this.#spare = createIsolateState(first);
    residentMemory.measure();
  }

  /** Handles a chunk of the host's input. It keeps no reference to the chunk, so the buffer may be reused. */
  read(chunk: Buffer): void {
    if (this.#spare && now() - this.#spareWarmAt > COLD_AFTER_MS) {
      this.#spare.isolate.warmUp();
      this.#spareWarmAt = now();
    }
    for (const { header, payload } of this.#input.read(chunk)) this.#receive(header as HostMessage, payload);
    this.#run?.advance(true);
  }

  #receive(message: HostMessage, payload: Buffer): void {
    if (message.type === 'hello') return;
    if (message.type === 'package') return this.#run?.packages.receive(JSON.parse(payload.toString()) as PackageFiles);
    // A reply may arrive after its run has ended, in which case it is ignored.
    if (message.type === 'reply') return this.#run?.reply(message.call, message.ok, unpackValue(payload));
    if (message.type === 'park') return this.#run?.park(message.call);

    // The host does not wait for this frame, so it is sent with the run's next frame or at the first check of its
    // limits.
    this.#output.hold({ type: 'started', run: message.run } satisfies RunnerMessage);
    if (message.type === 'invoke')
      return this.#begin(this.#retained!, message.run).invoke(message.handle, unpackValue(payload));
    const { isolate, scripts, subtle } = this.#retained ?? this.#takeFreshIsolate(message.limits.memoryMb);
    const assigned = { isolate, scripts, subtle, request: message };
    this.#begin(assigned, message.run).start(unpackValues(payload, message.globals.length + message.fileLists));
  }

  #takeFreshIsolate(memoryMb: number): IsolateState {
    noteFreshIsolate();
    const spare = this.#spare;
    this.#spare = undefined;
    // The old isolate is disposed of first, so that the new one reuses its memory while that is still in the CPU cache.
    if (!spare) this.#used?.dispose();
    if (spare?.isolate.memoryMb === memoryMb) return spare;
    spare?.isolate.dispose();
    return this.#createIsolate(memoryMb);
  }

  #createIsolate(memoryMb: number): IsolateState {
    const isolate = new GuestIsolate(memoryMb);
    // This matters only to a runner that skipped its warm-up, and then serves more than one run after all.
    isolate.shareCompiledCore();
    return createIsolateState(isolate);
  }

  #begin(assigned: AssignedIsolate, id: number): IsolateRun {
    const onEnd = (report: RunReport): void => this.#sendResult(assigned, id, report);
    return (this.#run = new IsolateRun(assigned, this.#output, this.#busyPoll, onEnd));
  }

  #sendResult(assigned: AssignedIsolate, run: number, report: RunReport): void {
    const { outcome, cpuMs, memoryBytes } = report;
    const state = this.#stateAfter(assigned.request, report);
    const failure = 'failure' in outcome ? outcome.failure : undefined;
    this.#output.sendNow(
      {
        type: 'result',
        run,
        failure,
        paused: 'paused' in outcome || undefined,
        cpuMs,
        memoryBytes,
        residentBytes: residentMemory.bytes,
        state,
      } satisfies ResultMessage,
      'value' in outcome ? packValue(outcome.value) : [],
    );

    this.#run = undefined;
    this.#retained = state === 'retained' ? assigned : undefined;
    setCompilationCache(!this.#retained);
    if (state !== 'free' || assigned.request.last) return;
    this.#used = assigned.isolate;
    setTimeout(() => this.#disposeAndReplace(assigned.isolate), CLEANUP_DELAY_MS);
  }

  #disposeAndReplace(used: GuestIsolate): void {
    used.dispose();
    if (!this.#run && !this.#retained && !this.#spare) {
      const spare = (this.#spare = this.#createIsolate(used.memoryMb));
      this.#spareWarmAt = now();
      void precompileRecent(spare.isolate, () => this.#spare === spare);
    }
    residentMemory.measure();
  }

  #stateAfter({ lifetime }: RunMessage, { outcome, runnerUnusable }: RunReport): ResultMessage['state'] {
    if (runnerUnusable) return 'spent';
    if ('failure' in outcome && ['timeout', 'out-of-memory'].includes(outcome.failure.status)) return 'free';
    const hasHandles = this.#retained !== undefined || ('handles' in outcome && outcome.handles > 0);
    // Guard (fresh-isolate): an isolate outlives its run only if the caller asked for a context or for handles.
    return lifetime === 'context' || (lifetime === 'handles' && hasHandles) ? 'retained' : 'free';
  }
}
