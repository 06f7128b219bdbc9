import type { FrameWriter } from '@hardwall/protocol/frames';
import type { HostMessage, ResultMessage, RunMessage, RunnerMessage } from '@hardwall/protocol/messages';
import { packValue, unpackValue, unpackValues } from '@hardwall/protocol/payload';
import { GuestIsolate } from './isolate.js';
import { IsolateRun, type Conclusion } from './run.js';
import { moveIn, type Tenancy } from './tenancy.js';

const ACKNOWLEDGE_WITHIN_MS = 5;
/** The woken caller often shares this core, and must have it first. */
const TIDY_AFTER_MS = 2;

/** Serves runs one at a time, each in a fresh isolate unless the last was retained. */
export class IsolateHost {
  readonly #output: FrameWriter;
  #spare: GuestIsolate | undefined;
  #retained: Tenancy | undefined;
  #run: IsolateRun | undefined;

  /** `memoryMb` is what the first run is expected to ask for. */
  constructor(output: FrameWriter, memoryMb: number) {
    this.#output = output;
    this.#spare = new GuestIsolate(memoryMb);
  }

  receive(message: HostMessage, payload: Buffer): void {
    // A reply may cross the result of its run on the way.
    if (message.type === 'reply') return this.#run?.reply(message.call, message.ok, unpackValue(payload));

    this.#output.sendWithin(ACKNOWLEDGE_WITHIN_MS, { type: 'started', run: message.run } satisfies RunnerMessage);
    if (message.type === 'invoke')
      return this.#begin(this.#retained!, message.run).invoke(message.handle, unpackValue(payload));
    const tenancy = this.#retained ? { ...this.#retained, request: message } : this.#fresh(message);
    this.#begin(tenancy, message.run).start(unpackValues(payload, message.globals.length));
  }

  /** Every message at hand has been received. */
  drained(): void {
    this.#run?.advance(true);
  }

  #fresh(request: RunMessage): Tenancy {
    const { memoryMb } = request.limits;
    if (this.#spare?.memoryMb !== memoryMb) this.#spare?.dispose();
    const isolate = this.#spare?.memoryMb === memoryMb ? this.#spare : new GuestIsolate(memoryMb);
    this.#spare = undefined;
    return moveIn(isolate, request);
  }

  #begin(tenancy: Tenancy, id: number): IsolateRun {
    return (this.#run = new IsolateRun(
      tenancy,
      (message, payload) => this.#output.send(message, payload),
      (conclusion) => this.#conclude(tenancy, id, conclusion),
    ));
  }

  #conclude(tenancy: Tenancy, run: number, conclusion: Conclusion): void {
    const { outcome, cpuMs, memoryBytes } = conclusion;
    const state = this.#stateAfter(tenancy.request, conclusion);
    const result = {
      type: 'result',
      run,
      cpuMs,
      memoryBytes,
      residentBytes: process.memoryUsage.rss(),
      state,
    } as const;
    if ('failure' in outcome) this.#output.send({ ...result, failure: outcome.failure });
    else this.#output.send(result, packValue(outcome.value));
    this.#output.flush();

    this.#run = undefined;
    this.#retained = state === 'retained' ? tenancy : undefined;
    if (state !== 'free' || tenancy.request.last) return;
    setTimeout(() => {
      tenancy.isolate.dispose();
      if (!this.#run && !this.#retained) this.#spare ??= new GuestIsolate(tenancy.isolate.memoryMb);
    }, TIDY_AFTER_MS);
  }

  #stateAfter({ lifetime }: RunMessage, { outcome, broken }: Conclusion): ResultMessage['state'] {
    if (broken) return 'spent';
    if ('failure' in outcome && ['timeout', 'out-of-memory'].includes(outcome.failure.status)) return 'free';
    const hasHandles = this.#retained !== undefined || ('handles' in outcome && outcome.handles > 0);
    return lifetime === 'context' || (lifetime === 'handles' && hasHandles) ? 'retained' : 'free';
  }
}
