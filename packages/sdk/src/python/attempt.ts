import { MAX_CALLS_IN_FLIGHT, packValue, PAYLOADS_IN_FLIGHT, ProtocolError, unpackValue } from '@hardwall/protocol';
import type { OutputStream } from '@hardwall/protocol/command';
import type { InterpreterMessage } from '@hardwall/protocol/python';
import { CallCarrier } from '../calls/carrier.js';
import { serveToolCalls } from '../exec/tool-calls.js';
import { RunClock } from '../lifecycle/clock.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import { Displays } from './displays.js';
import { outOfCpu, type InterpreterEnd } from './failures.js';
import type { CellListener, Interpreter } from './interpreter.js';
import type { CellJob } from './job.js';
import { LineLog } from './logs.js';

/** How long a cell has to stop after each of its two interrupts. Then its interpreter is killed. */
const STOP_MS = 1000;

export type CellEnd =
  { result: Extract<InterpreterMessage, { type: 'result' }>; payload: Buffer } | { end: InterpreterEnd };

/** One cell's exchange with its interpreter. It validates what comes until the cell or the interpreter has ended. */
export class CellAttempt implements CellListener {
  readonly clock: RunClock;
  readonly logs: LineLog;
  readonly displays: Displays;
  readonly #interpreter: Interpreter;
  readonly #lifecycle: Lifecycle;
  readonly #job: CellJob;
  readonly #ended = Promise.withResolvers<CellEnd>();
  #calls: CallCarrier | undefined;
  #serveSocket: ReturnType<typeof serveToolCalls> | undefined;
  #stopClock: RunClock | undefined;
  #started = false;
  #killed = false;

  constructor(interpreter: Interpreter, lifecycle: Lifecycle, job: CellJob) {
    this.clock = lifecycle.control.clock;
    this.logs = new LineLog(job.limits.logBytes, (entry) => lifecycle.log(entry));
    this.displays = new Displays(job.limits.payloadBytes);
    this.#interpreter = interpreter;
    this.#lifecycle = lifecycle;
    this.#job = job;
  }

  async run(): Promise<CellEnd> {
    const { control } = this.#lifecycle;
    this.#interpreter.start(this, this.#job);
    this.#lifecycle.started = true;
    this.clock.resume();
    control.listen(this.#onInterruption);
    const end = await this.#ended.promise;
    await this.#calls?.finish();
    return end;
  }

  message(message: Parameters<CellListener['message']>[0], payload: Buffer): void {
    if (this.#killed) return;
    if (message.type === 'result') return this.#finish({ result: message, payload });
    if (this.#started === (message.type === 'started'))
      throw new ProtocolError(`it sent "${message.type}" out of turn`);
    if (message.type === 'display') return this.displays.push(payload);
    if (message.type === 'call') return this.#call(message.call, message.name, payload);
    this.#started = true;
    if (this.#stopClock) this.#interpreter.interrupt();
  }

  output(stream: OutputStream, bytes: Buffer): void {
    this.logs.push(stream, bytes);
  }

  socketCall(id: number, line: Buffer): void {
    const interpreter = this.#interpreter;
    const answer = (call: number, text: Buffer): void => interpreter.answerSocketCall(call, text);
    this.#serveSocket ??= serveToolCalls(this.#lifecycle, this.#job.table, interpreter.container.lease.worker, answer);
    this.#serveSocket(id, line);
  }

  overspent(): void {
    this.#lifecycle.control.interrupt(outOfCpu(this.#job.limits.cpuMs));
  }

  ended(end: InterpreterEnd): void {
    this.#finish({ end });
  }

  #call(id: number, name: string, payload: Buffer): void {
    const interpreter = this.#interpreter;
    const { payloadBytes } = this.#job.limits;
    this.#calls ??= new CallCarrier(this.#lifecycle, {
      payloadBytes,
      maxCalls: MAX_CALLS_IN_FLIGHT,
      maxBytes: PAYLOADS_IN_FLIGHT * payloadBytes,
      backlog: () => interpreter.backlog(),
      reply(call, reply) {
        if ('value' in reply) interpreter.send({ type: 'reply', call }, packValue(reply.value));
        else interpreter.send({ type: 'reply', call, failure: reply.failure });
      },
    });
    this.#calls.receive(id, 'tool', name, unpackValue(payload), payloadBytes);
  }

  readonly #onInterruption = (): void => {
    const kill = (): void => {
      this.#killed = true;
      this.#interpreter.kill();
    };
    const { cause } = this.#lifecycle.control;
    if (!cause || !('status' in cause) || cause.status === 'policy-violation') return kill();
    // Python drops an interrupt that lands in a finalizer, and so does a bare `except`. A cell can also ignore both.
    this.#interruptThen(() => this.#interruptThen(kill));
  };

  #interruptThen(next: () => void): void {
    if (this.#started) this.#interpreter.interrupt();
    this.#stopClock = new RunClock(STOP_MS, next);
    this.#stopClock.resume();
  }

  #finish(end: CellEnd): void {
    this.#stopClock?.stop();
    this.#lifecycle.control.unlisten(this.#onInterruption);
    this.#interpreter.finish();
    this.logs.flush();
    this.#ended.resolve(end);
  }
}
