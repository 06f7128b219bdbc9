import { GuestEvent } from '@hardwall/protocol/bridge';
import type { FailureKind, Notifications, Queries, ThrownReport } from '@hardwall/protocol/bridge';
import { toCallFailure, type CallFailure } from '@hardwall/protocol/call-failure';
import { encode } from '@hardwall/protocol/codec/encode';
import { tooLarge, type Encoded } from '@hardwall/protocol/codec/format';
import { decodeHostile } from '@hardwall/protocol/codec/hostile';
import { outOfMemory, cpuLimitExceeded, payloadLimitExceeded } from '@hardwall/protocol/failures';
import type { FrameWriter } from '@hardwall/protocol/frames';
import { EVENTS_PER_TURN, residentLimitBytes } from '@hardwall/protocol/limits';
import { LogBudget } from '@hardwall/protocol/log-budget';
import type { Failure, RunMessage, RunnerMessage } from '@hardwall/protocol/messages';
import { MAX_PACKAGE_KEY } from '@hardwall/protocol/packages';
import { exceeds, packValue } from '@hardwall/protocol/payload';
import type { Step } from '@hardwall/protocol/replay';
import { now } from '../clock.js';
import { SourceError } from '../source/source-error.js';
import { PrepareTimeout } from '../source/deadline.js';
import type { BusyPoll } from './busy-poll.js';
import { guestFailure, rejectionReport, sourceFailure } from './failures.js';
import { guestSource, eventWithValue, type IsolateEvent, type IsolateListener } from './isolate.js';
import { CpuMeter, residentMemory } from './meter.js';
import { noteScriptUse, rememberScript } from './code-cache.js';
import { PackageRequests } from './package-files.js';
import { Recording } from './recording.js';
import { startEvents } from './start-events.js';
import type { AssignedIsolate } from './state.js';
import { WakeTimer } from './wake-timer.js';

const CHECK_INTERVAL_MS = 10;
/** The CPU time that a program has to unwind after `process.exit`. One that still runs is stopped with its runner. */
const EXIT_GRACE_MS = 100;
const DIVERGED: Failure = { status: 'error', error: { name: 'Error', message: 'Its calls came at other points.' } };

export interface RunReport {
  outcome: { failure: Failure } | { value: Encoded; handles: number } | { paused: true };
  cpuMs: number;
  memoryBytes: number | undefined;
  /** True if the run was stopped in the middle of a turn, or the isolate is gone. The runner cannot be used again. */
  runnerUnusable: boolean;
}

/**
 * One run in an isolate. It delivers events to the guest and enforces the run's CPU and memory limits. Events are
 * delivered in turns: a turn is one entry into the isolate, which lasts until the guest's microtasks have run.
 */
export class IsolateRun implements IsolateListener {
  readonly packages = new PackageRequests((bundleId, key) => this.#send({ type: 'import', bundleId, key }, [], true));
  readonly #assigned: AssignedIsolate;
  readonly #output: FrameWriter;
  readonly #onEnd: (report: RunReport) => void;
  readonly #cpu: CpuMeter;
  readonly #logs: LogBudget;
  readonly #startedAt = now();
  readonly #inFlight = new Set<number>();
  readonly #recording: Recording | undefined;
  readonly #busyPoll: BusyPoll;
  readonly #timer = new WakeTimer(() => {
    this.#events.push([GuestEvent.Tick]);
    this.advance();
  });
  #events: IsolateEvent[] = [];
  /**
   * Rejections are delivered before other events, so that the guest core knows of one before any code can handle it.
   */
  #rejections: IsolateEvent[] = [];
  #limitTimer: NodeJS.Timeout | undefined;
  #mustCheckRejections = false;
  #cpuMsAtExit: number | undefined;
  #inTurn = false;
  #ended = false;
  #outputFiles: Encoded | undefined;
  #outcome: RunReport['outcome'] | undefined;

  constructor(assigned: AssignedIsolate, output: FrameWriter, busyPoll: BusyPoll, onEnd: (report: RunReport) => void) {
    this.#assigned = assigned;
    this.#output = output;
    this.#busyPoll = busyPoll;
    this.#onEnd = onEnd;
    this.#cpu = new CpuMeter(assigned.isolate);
    this.#logs = new LogBudget(this.#limits.logBytes);
    const { replay } = assigned.request;
    this.#recording = replay && new Recording(replay, (step) => this.#sendStep(step));
    assigned.isolate.listener = this;
  }

  get #limits(): RunMessage['limits'] {
    return this.#assigned.request.limits;
  }

  start(values: Encoded[]): void {
    const { request, scripts } = this.#assigned;
    scripts.modules = request.modules;
    scripts.node = request.node;
    scripts.packageNames = request.packages.map(({ name }) => name);
    const inContext = request.lifetime === 'context';
    const program = this.#prepareOrFail(() => scripts.program(request.code, inContext, request.limits.cpuMs));
    if (program) this.#events = startEvents(request, program, values);
  }

  invoke(handle: number, args: Encoded): void {
    this.#events.push(eventWithValue(GuestEvent.Invoke, handle, args));
  }

  reply(id: number, ok: boolean, value: Encoded): void {
    if (this.#inFlight.delete(id))
      this.#events.push(eventWithValue(ok ? GuestEvent.Reply : GuestEvent.ErrorReply, id, value));
  }

  park(id: number): void {
    if (this.#inFlight.has(id)) this.#recording?.parked.add(id);
  }

  /**
   * Starts the next turn, or ends the run. Call it after `start`, `invoke` or `reply`, once no more messages are
   * waiting.
   */
  advance(wasIdle = false): void {
    if (this.#inTurn || this.#ended) return;
    const recording = this.#recording;
    recording?.goLiveIfOver(this.#outcome !== undefined, this.#timer.set);
    if (this.#outcome && 'failure' in this.#outcome) return this.#end(this.#outcome, false);
    if (this.#rejections.length > 0) return this.#turn(this.#rejections.splice(0, EVENTS_PER_TURN));
    if (this.#outcome) {
      if (!this.#mustCheckRejections) return this.#end(this.#outcome, false);
      this.#mustCheckRejections = false;
      return this.#turn([[GuestEvent.CheckRejections]]);
    }
    if (recording && !recording.live) {
      const events = recording.replay(this.#events, this.#inFlight);
      if (events === 'diverged') this.#end({ failure: DIVERGED }, false);
      else if (events !== 'waiting') this.#turn(events);
    } else if (this.#events.length > 0 || (this.#inFlight.size === 0 && !wasIdle)) {
      const events: IsolateEvent[] = this.#events.length > 0 ? this.#takeEvents() : [[GuestEvent.Idle]];
      this.#turn(recording ? [recording.record(events), ...events] : events);
    } else if (this.#inFlight.size > 0 && this.#inFlight.size === recording?.parked.size) {
      this.#end({ paused: true }, false);
    }
  }

  /**
   * Takes the events for the next turn. A timer gets a turn of its own, so that the microtasks queued by replies run
   * before it fires, and its own microtasks run before later replies.
   */
  #takeEvents(): IsolateEvent[] {
    const tick = this.#events.findIndex(([event]) => event === GuestEvent.Tick);
    return this.#events.splice(0, Math.min(EVENTS_PER_TURN, tick < 0 ? Infinity : Math.max(tick, 1)));
  }

  #turn(events: IsolateEvent[]): void {
    this.#inTurn = true;
    this.#assigned.isolate.deliver(events).then(
      () => {
        this.#inTurn = false;
        this.advance(events.at(-1)![0] === GuestEvent.Idle);
      },
      (error: unknown) => {
        // During a run, only the memory limit disposes of an isolate. Any other error here is a stack overflow, since
        // the guest core catches everything else.
        if (this.#assigned.isolate.disposed) return this.onOutOfMemory();
        this.#end({ failure: this.#failure('error', { ...rejectionReport(error), stack: '' }) }, true);
      },
    );
    if (!this.#limitTimer) void this.#startCheckingLimits();
  }

  readonly notifications: Notifications = {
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
        this.#rejectCall(call, toCallFailure(tooLarge(`The argument list of ${name}`, payloadBytes)));
      } else if (service === 'subtle') {
        void this.#serveSubtle(call, args);
      } else {
        if (this.#recording) this.#recording.calls++;
        const alone = this.#inFlight.size === 1;
        this.#send({ type: 'call', call, service, name }, packValue(args), alone);
        if (alone) this.#busyPoll.noteCall();
      }
    },
    cancel: (call) => this.#send({ type: 'cancel', call }),
    wake: (delayMs) =>
      this.#recording?.live === false ? this.#recording.deferWake(delayMs) : this.#timer.set(delayMs),
    clock: (read, time) => this.#recording?.noteClock(read, time),
    usedScript: noteScriptUse,
    outputs: (text, buffer) => void (this.#outputFiles = { text, bytes: buffer && new Uint8Array(buffer) }),
    finish: (text, buffer, handles) => {
      const value = { text, bytes: buffer && new Uint8Array(buffer) };
      const { payloadBytes } = this.#limits;
      this.#outcome = exceeds(value, payloadBytes)
        ? { failure: payloadLimitExceeded(tooLarge('The result', payloadBytes).message) }
        : { value, handles };
    },
    fail: (kind, name, message, stack, details) => {
      this.#outcome = { failure: this.#failure(kind, { name, message, stack, details }) };
    },
    exit: () => void (this.#cpuMsAtExit ??= this.#cpu.read()),
  };

  readonly queries: Queries = {
    library: (name) => rememberScript('library', name, guestSource(name)),
    module: (specifier) =>
      this.#prepareOrFail(() => this.#assigned.scripts.module(specifier, this.#limits.cpuMs - this.#cpu.read())) ?? '',
    packageFile: (bundleId, key) => {
      const isListed = this.#assigned.request.packages.some((listed) => listed.bundleId === bundleId);
      const source = isListed && !this.#ended && key.length <= MAX_PACKAGE_KEY ? this.packages.poll(bundleId, key) : '';
      return source && rememberScript('package', `${bundleId}/${key}`, source);
    },
    locate: (frames) => this.#assigned.scripts.locate(frames),
    functionText: (text) => this.#assigned.scripts.functionText(text),
    random: (wanted) => {
      const length = Math.min(wanted, 65_536);
      return (this.#recording?.randomBytes(length) ?? crypto.getRandomValues(new Uint8Array(length))).buffer;
    },
  };

  onUnhandledRejection(reason: unknown): void {
    this.#mustCheckRejections = true;
    this.#rejections.push([GuestEvent.Rejection, 0, JSON.stringify(rejectionReport(reason))]);
  }

  onOutOfMemory(): void {
    this.#end({ failure: outOfMemory(this.#limits.memoryMb) }, true);
  }

  /** Sends a frame to the host. Unless `atOnce` is set, it is batched with other frames into one write. */
  #send(message: RunnerMessage, payload?: Uint8Array[], atOnce = false): void {
    if (atOnce) this.#output.sendNow(message, payload);
    else this.#output.send(message, payload);
  }

  /** The host waits only for the end of the replay, so other steps go with the next frame. */
  #sendStep(step: Step): void {
    this.#output[step[0] === 'live' ? 'send' : 'hold']({ type: 'step', step } satisfies RunnerMessage);
  }

  #failure(kind: FailureKind, thrown: ThrownReport): Failure {
    return guestFailure(kind, thrown, this.#assigned.request, this.#assigned.scripts);
  }

  /** Runs `work`, which prepares source. If that fails, this ends the run and returns undefined. */
  #prepareOrFail<T>(work: () => T): T | undefined {
    const done = this.#cpu.startRunnerWork();
    try {
      return work();
    } catch (error) {
      if (error instanceof SourceError) this.#end({ failure: sourceFailure(error) }, false);
      else if (error instanceof PrepareTimeout) this.#end({ failure: cpuLimitExceeded(this.#limits.cpuMs) }, true);
      else throw error;
      return undefined;
    } finally {
      done();
    }
  }

  async #serveSubtle(call: number, args: Encoded): Promise<void> {
    const options = { maxBytes: this.#limits.payloadBytes, subject: 'The data of crypto.subtle' };
    const done = this.#cpu.startRunnerWork();
    try {
      const value = await this.#assigned.subtle.call(
        decodeHostile(args, options) as unknown[],
        this.#recording?.randomOutcome(call),
      );
      this.reply(call, true, encode(value, options));
    } catch (error) {
      this.#rejectCall(call, toCallFailure(error));
    }
    done();
    this.advance();
  }

  #rejectCall(call: number, failure: CallFailure): void {
    this.reply(call, false, { text: JSON.stringify(failure) });
  }

  /**
   * Starts the periodic check of the limits. It waits until the first events are delivered, so as not to delay them.
   */
  async #startCheckingLimits(): Promise<void> {
    await undefined;
    if (!this.#ended) this.#limitTimer ??= setInterval(() => this.#checkLimits(), CHECK_INTERVAL_MS);
  }

  #checkLimits(): void {
    const limits = this.#limits;
    this.#output.flush();
    // Guard (runner-memory-watch): V8's heap limit does not count native memory, such as that of Intl objects.
    if (residentMemory.measure() > residentLimitBytes(limits)) this.onOutOfMemory();
    else if (this.#cpu.read() > (this.#cpuMsAtExit ?? Infinity) + EXIT_GRACE_MS) this.#end(this.#outcome!, true);
    else if (this.#cpu.read() > limits.cpuMs) this.#end({ failure: cpuLimitExceeded(limits.cpuMs) }, true);
  }

  #end(outcome: RunReport['outcome'], runnerUnusable: boolean): void {
    if (this.#ended) return;
    this.#ended = true;
    this.#timer.cancel();
    this.#busyPoll.stop();
    const { isolate, subtle } = this.#assigned;
    subtle.cancel();
    isolate.listener = undefined;
    // A short run adds little memory, so measuring is left to the next run. The test is on elapsed time because no
    // periodic check can run during a long parse.
    if (now() - this.#startedAt >= CHECK_INTERVAL_MS) residentMemory.measure();
    const files = this.#outputFiles;
    const { payloadBytes } = this.#limits;
    // The guest core counts the length of the paths in characters, and this counts their bytes.
    if (files && !exceeds(files, payloadBytes)) this.#send({ type: 'outputs' }, packValue(files));
    else if (files && 'value' in outcome)
      outcome = { failure: payloadLimitExceeded(tooLarge('The total of the outputs', payloadBytes).message) };
    this.#onEnd({
      outcome,
      runnerUnusable,
      cpuMs: this.#cpu.read(),
      memoryBytes: runnerUnusable ? undefined : isolate.usedBytes(),
    });
    clearInterval(this.#limitTimer);
  }
}
