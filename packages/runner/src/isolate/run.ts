import { GuestEvent } from '@hardwall/protocol/bridge';
import type { FailureKind, GuestSettings, Notices, Questions, ThrownReport } from '@hardwall/protocol/bridge';
import { toCallFailure, type CallFailure } from '@hardwall/protocol/call-failure';
import { encode } from '@hardwall/protocol/codec/encode';
import { tooLarge, type Encoded } from '@hardwall/protocol/codec/format';
import { decodeHostile } from '@hardwall/protocol/codec/hostile';
import { outOfMemory, overCpu, overPayload } from '@hardwall/protocol/failures';
import type { FrameWriter } from '@hardwall/protocol/frames';
import { residentLimitBytes } from '@hardwall/protocol/limits';
import { LogBudget } from '@hardwall/protocol/log-budget';
import type { Failure, RunMessage, RunnerMessage } from '@hardwall/protocol/messages';
import { exceeds, packValue } from '@hardwall/protocol/payload';
import { now } from '../clock.js';
import { SourceError } from '../source/failure.js';
import { PrepareTimeout } from '../source/watchdog.js';
import { guestFailure, rejectionReport, sourceFailure } from './failures.js';
import { guestSource, withValue, type Delivery, type Occupant } from './isolate.js';
import { CpuMeter, resident } from './meter.js';
import type { Tenancy } from './tenancy.js';

const WATCH_INTERVAL_MS = 10;
const EVENTS_PER_TURN = 256;

export interface Conclusion {
  outcome: { failure: Failure } | { value: Encoded; handles: number };
  cpuMs: number;
  memoryBytes: number | undefined;
  /** The isolate was stopped in mid-turn, or is gone. */
  broken: boolean;
}

/** One run in an isolate: it feeds the guest its events, one turn at a time, and watches its limits. */
export class IsolateRun implements Occupant {
  readonly #tenancy: Tenancy;
  readonly #output: FrameWriter;
  readonly #onEnd: (conclusion: Conclusion) => void;
  readonly #cpu: CpuMeter;
  readonly #logs: LogBudget;
  readonly #since = now();
  readonly #inFlight = new Set<number>();
  #events: Delivery[] = [];
  /** These go first, so that the guest knows of a rejection before any code can handle it. */
  #rejections: Delivery[] = [];
  #watchdog: NodeJS.Timeout | undefined;
  #mustJudge = false;
  #inTurn = false;
  #ended = false;
  #cancelWake = (): void => {};
  #outcome: Conclusion['outcome'] | undefined;

  constructor(tenancy: Tenancy, output: FrameWriter, onEnd: (conclusion: Conclusion) => void) {
    this.#tenancy = tenancy;
    this.#output = output;
    this.#onEnd = onEnd;
    this.#cpu = new CpuMeter(tenancy.isolate);
    this.#logs = new LogBudget(this.#limits.logBytes);
    tenancy.isolate.occupant = this;
  }

  get #limits(): RunMessage['limits'] {
    return this.#tenancy.request.limits;
  }

  start(values: Encoded[]): void {
    const { request, sources } = this.#tenancy;
    const { globals, tools, fetch, freezeIntrinsics, lifetime, limits } = request;
    sources.modules = request.modules;
    const program = this.#prepared(() => sources.program(request.code, lifetime === 'context', limits.cpuMs));
    if (!program) return;

    const { payloadBytes, logBytes } = limits;
    const { file, script } = program;
    const settings: GuestSettings = { file, globals, tools, fetch, freezeIntrinsics, lifetime, payloadBytes, logBytes };
    this.#events = [
      [GuestEvent.Configure, 0, JSON.stringify(settings)],
      ...values.map((value, index) => withValue(GuestEvent.Global, index, value)),
      [GuestEvent.Start, 0, script],
    ];
  }

  invoke(handle: number, args: Encoded): void {
    this.#events.push(withValue(GuestEvent.Invoke, handle, args));
  }

  reply(id: number, ok: boolean, value: Encoded): void {
    if (this.#inFlight.delete(id)) this.#events.push(withValue(ok ? GuestEvent.Reply : GuestEvent.Refusal, id, value));
  }

  /** Whoever calls `start`, `invoke` or `reply` calls this once no more messages are at hand. */
  advance(wasIdle = false): void {
    if (this.#inTurn || this.#ended) return;
    if (this.#outcome && 'failure' in this.#outcome) return this.#end(this.#outcome, false);
    if (this.#rejections.length > 0) return this.#turn(this.#rejections.splice(0, EVENTS_PER_TURN));
    if (this.#outcome) {
      if (!this.#mustJudge) return this.#end(this.#outcome, false);
      this.#mustJudge = false;
      return this.#turn([[GuestEvent.Judge]]);
    }
    if (this.#events.length > 0) return this.#turn(this.#takeEvents());
    if (this.#inFlight.size === 0 && !wasIdle) this.#turn([[GuestEvent.Idle]]);
  }

  /** A timer has a turn to itself, so that what replies set off has run before it fires, and the other way round. */
  #takeEvents(): Delivery[] {
    const tick = this.#events.findIndex(([event]) => event === GuestEvent.Tick);
    return this.#events.splice(0, Math.min(EVENTS_PER_TURN, tick < 0 ? Infinity : Math.max(tick, 1)));
  }

  #turn(deliveries: Delivery[]): void {
    this.#inTurn = true;
    this.#tenancy.isolate.deliver(deliveries).then(
      () => {
        this.#inTurn = false;
        this.advance(deliveries[0]![0] === GuestEvent.Idle);
      },
      (error: unknown) => {
        // Only the memory limit disposes of an isolate under a run. The guest core catches all but a full stack.
        if (this.#tenancy.isolate.disposed) return this.catastrophe();
        this.#end({ failure: this.#failure('error', { ...rejectionReport(error), stack: '' }) }, true);
      },
    );
    if (!this.#watchdog) void this.#startWatching();
  }

  readonly notices: Notices = {
    log: (level, text, cut) => {
      if (this.#logs.cut) return;
      const kept = this.#logs.take(Buffer.from(text), cut);
      this.#send({ type: 'log', level, cut: this.#logs.cut }, [Buffer.from(kept ?? '')]);
    },
    call: (call, service, name, text, buffer) => {
      const args = { text, bytes: buffer && new Uint8Array(buffer) };
      const { payloadBytes } = this.#limits;
      this.#inFlight.add(call);
      if (exceeds(args, payloadBytes)) {
        this.#refuse(call, toCallFailure(tooLarge(`The argument list of ${name}`, payloadBytes)));
      } else if (service === 'subtle') {
        void this.#serveSubtle(call, args);
      } else {
        this.#send({ type: 'call', call, service, name }, packValue(args), this.#inFlight.size === 1);
      }
    },
    cancel: (call) => this.#send({ type: 'cancel', call }),
    wake: (delayMs) => this.#wakeIn(delayMs),
    finish: (text, buffer, handles) => {
      const value = { text, bytes: buffer && new Uint8Array(buffer) };
      const { payloadBytes } = this.#limits;
      this.#outcome = exceeds(value, payloadBytes)
        ? { failure: overPayload(tooLarge('The result', payloadBytes).message) }
        : { value, handles };
    },
    fail: (kind, name, message, stack) => {
      this.#outcome = { failure: this.#failure(kind, { name, message, stack }) };
    },
  };

  readonly questions: Questions = {
    library: guestSource,
    module: (specifier) =>
      this.#prepared(() => this.#tenancy.sources.module(specifier, this.#limits.cpuMs - this.#cpu.read())) ?? '',
    locate: (frames) => this.#tenancy.sources.locate(frames),
    random: (length) => crypto.getRandomValues(new Uint8Array(Math.min(length, 65_536))).buffer,
  };

  unhandledRejection(reason: unknown): void {
    this.#mustJudge = true;
    this.#rejections.push([GuestEvent.Rejection, 0, JSON.stringify(rejectionReport(reason))]);
  }

  catastrophe(): void {
    this.#end({ failure: outOfMemory(this.#limits.memoryMb) }, true);
  }

  /** Frames that need not go `atOnce` share a write. */
  #send(message: RunnerMessage, payload?: Uint8Array[], atOnce = false): void {
    if (atOnce) this.#output.sendNow(message, payload);
    else this.#output.send(message, payload);
  }

  #failure(kind: FailureKind, thrown: ThrownReport): Failure {
    return guestFailure(kind, thrown, this.#tenancy.request, this.#tenancy.sources);
  }

  /** Undefined when preparing failed, and so ended the run. */
  #prepared<T>(work: () => T): T | undefined {
    const done = this.#cpu.serve();
    try {
      return work();
    } catch (error) {
      if (error instanceof SourceError) this.#end({ failure: sourceFailure(error) }, false);
      else if (error instanceof PrepareTimeout) this.#end({ failure: overCpu(this.#limits.cpuMs) }, true);
      else throw error;
      return undefined;
    } finally {
      done();
    }
  }

  async #serveSubtle(call: number, args: Encoded): Promise<void> {
    const options = { maxBytes: this.#limits.payloadBytes, subject: 'The data of crypto.subtle' };
    const done = this.#cpu.serve();
    try {
      const value = await this.#tenancy.subtle.call(decodeHostile(args, options) as unknown[]);
      this.reply(call, true, encode(value, options));
    } catch (error) {
      this.#refuse(call, toCallFailure(error));
    }
    done();
    this.advance();
  }

  #refuse(call: number, failure: CallFailure): void {
    this.reply(call, false, { text: JSON.stringify(failure) });
  }

  #wakeIn(delayMs: number): void {
    const tick = (): void => {
      this.#events.push([GuestEvent.Tick]);
      this.advance();
    };
    this.#cancelWake();
    if (delayMs > 0) {
      const timer = setTimeout(tick, Math.min(delayMs, 2 ** 31 - 1));
      this.#cancelWake = () => clearTimeout(timer);
    } else {
      const immediate = setImmediate(tick);
      this.#cancelWake = () => clearImmediate(immediate);
    }
  }

  /** After the first delivery, so that the isolate works meanwhile. */
  async #startWatching(): Promise<void> {
    await undefined;
    if (!this.#ended) this.#watchdog ??= setInterval(() => this.#watch(), WATCH_INTERVAL_MS);
  }

  #watch(): void {
    const limits = this.#limits;
    this.#output.flush();
    // Guard (runner-memory-watch): V8's heap limit does not count native memory, such as that of Intl objects.
    if (resident.measure() > residentLimitBytes(limits)) this.catastrophe();
    else if (this.#cpu.read() > limits.cpuMs) this.#end({ failure: overCpu(limits.cpuMs) }, true);
  }

  #end(outcome: Conclusion['outcome'], broken: boolean): void {
    if (this.#ended) return;
    this.#ended = true;
    this.#cancelWake();
    const { isolate, subtle } = this.#tenancy;
    subtle.cancel();
    isolate.occupant = undefined;
    // A short run has added little, which the next one reports. Parsing counts, though no watch falls within it.
    if (now() - this.#since >= WATCH_INTERVAL_MS) resident.measure();
    this.#onEnd({ outcome, broken, cpuMs: this.#cpu.read(), memoryBytes: broken ? undefined : isolate.usedBytes() });
    clearInterval(this.#watchdog);
  }
}
