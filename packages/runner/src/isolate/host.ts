import { FrameReader, type FrameWriter } from '@hardwall/protocol/frames';
import type { HostMessage, ResultMessage, RunMessage, RunnerMessage } from '@hardwall/protocol/messages';
import { packValue, unpackValue, unpackValues } from '@hardwall/protocol/payload';
import { now } from '../clock.js';
import { GuestIsolate } from './isolate.js';
import { resident } from './meter.js';
import { IsolateRun, type Conclusion } from './run.js';
import { vacant, type Premises, type Tenancy } from './tenancy.js';

/** The woken caller often shares this core, and must have it first. */
const TIDY_AFTER_MS = 2;
/** By then, other work has had the processor's caches. */
const COLD_AFTER_MS = 5;

/** Serves runs one at a time, each in a fresh isolate unless the last was retained. */
export class IsolateHost {
  readonly #input = new FrameReader({ headerBytes: Infinity, payloadBytes: Infinity });
  readonly #output: FrameWriter;
  #spare: Premises | undefined;
  #spareWarmAt = now();
  #retained: Tenancy | undefined;
  #run: IsolateRun | undefined;
  #used: GuestIsolate | undefined;

  constructor(output: FrameWriter, first: GuestIsolate) {
    this.#output = output;
    this.#spare = vacant(first);
    resident.measure();
  }

  /** It keeps no view of the chunk. */
  read(chunk: Buffer): void {
    if (this.#spare && now() - this.#spareWarmAt > COLD_AFTER_MS) {
      this.#spare.isolate.limber();
      this.#spareWarmAt = now();
    }
    for (const { header, payload } of this.#input.read(chunk)) this.#receive(header as HostMessage, payload);
    this.#run?.advance(true);
  }

  #receive(message: HostMessage, payload: Buffer): void {
    if (message.type === 'hello') return;
    // A reply may cross the result of its run on the way.
    if (message.type === 'reply') return this.#run?.reply(message.call, message.ok, unpackValue(payload));

    // Nobody waits for it, so it goes with the run's first frame, or its first watch.
    this.#output.hold({ type: 'started', run: message.run } satisfies RunnerMessage);
    if (message.type === 'invoke')
      return this.#begin(this.#retained!, message.run).invoke(message.handle, unpackValue(payload));
    const { isolate, sources, subtle } = this.#retained ?? this.#fresh(message.limits.memoryMb);
    const tenancy = { isolate, sources, subtle, request: message };
    this.#begin(tenancy, message.run).start(unpackValues(payload, message.globals.length));
  }

  #fresh(memoryMb: number): Premises {
    const spare = this.#spare;
    this.#spare = undefined;
    // First, so that the next isolate gets its memory while that is still in the cache.
    if (!spare) this.#used?.dispose();
    if (spare?.isolate.memoryMb === memoryMb) return spare;
    spare?.isolate.dispose();
    return this.#make(memoryMb);
  }

  #make(memoryMb: number): Premises {
    const isolate = new GuestIsolate(memoryMb);
    // For a runner that had no time to rehearse, and serves more than one run after all.
    isolate.shareCompiledCore();
    return vacant(isolate);
  }

  #begin(tenancy: Tenancy, id: number): IsolateRun {
    return (this.#run = new IsolateRun(tenancy, this.#output, (conclusion) => this.#conclude(tenancy, id, conclusion)));
  }

  #conclude(tenancy: Tenancy, run: number, conclusion: Conclusion): void {
    const { outcome, cpuMs, memoryBytes } = conclusion;
    const state = this.#stateAfter(tenancy.request, conclusion);
    const failure = 'failure' in outcome ? outcome.failure : undefined;
    this.#output.sendNow(
      {
        type: 'result',
        run,
        failure,
        cpuMs,
        memoryBytes,
        residentBytes: resident.bytes,
        state,
      } satisfies ResultMessage,
      'value' in outcome ? packValue(outcome.value) : [],
    );

    this.#run = undefined;
    this.#retained = state === 'retained' ? tenancy : undefined;
    if (state !== 'free' || tenancy.request.last) return;
    this.#used = tenancy.isolate;
    setTimeout(() => this.#tidy(tenancy.isolate), TIDY_AFTER_MS);
  }

  #tidy(used: GuestIsolate): void {
    used.dispose();
    if (!this.#run && !this.#retained && !this.#spare) {
      this.#spare = this.#make(used.memoryMb);
      this.#spareWarmAt = now();
    }
    resident.measure();
  }

  #stateAfter({ lifetime }: RunMessage, { outcome, broken }: Conclusion): ResultMessage['state'] {
    if (broken) return 'spent';
    if ('failure' in outcome && ['timeout', 'out-of-memory'].includes(outcome.failure.status)) return 'free';
    const hasHandles = this.#retained !== undefined || ('handles' in outcome && outcome.handles > 0);
    // Guard (fresh-isolate): an isolate outlives its run only if the caller asked for a context or for handles.
    return lifetime === 'context' || (lifetime === 'handles' && hasHandles) ? 'retained' : 'free';
  }
}
