import { HardwallError, ProtocolError } from '@hardwall/protocol';
import type { CommandExit, OutputStream } from '@hardwall/protocol/command';
import { CallBroker } from '../calls/broker.js';
import type { Core } from '../core.js';
import { invalidOptions } from '../options/parse.js';
import { applyCheck } from '../run/check.js';
import { RunClock } from '../run/clock.js';
import { abortReason, RunControl } from '../run/control.js';
import { brokeProtocol, tooManyCalls, withReport } from '../run/failures.js';
import { notify } from '../run/logs.js';
import { traced } from '../tracing.js';
import { type CommandContainer, ContainerLost } from './container.js';
import * as ending from './ending.js';
import type { Failure } from './ending.js';
import { FileRefusal } from './file-requests.js';
import type { Job } from './job.js';
import { Output } from './output.js';
import { environment } from './plan.js';
import { RemoteProcess } from './process.js';
import { removeSource, stage, unstage } from './staging.js';
import { ToolWire } from './tool-wire.js';
import type { ExecResult, Phase } from './types.js';

/** To lose a workspace costs more than to lose a container that was about to go, so it gets longer. */
const KILL_MS = { own: 2000, shared: 15_000 };

/** Where a command runs. */
export interface Place {
  /** The container is a workspace's, and outlives the command. */
  shared: boolean;
  enter(signal: AbortSignal): Promise<CommandContainer>;
}

/** For `spawn`, whose caller writes stdin as it goes. */
export interface Attachment {
  started(process: RemoteProcess): void;
  output(stream: OutputStream, bytes: Uint8Array): void;
}

export interface StartedCommand {
  command: Command;
  result: Promise<ExecResult>;
}

/** One call to `exec` or `spawn`: files in, the compiler, the program, files out, the check. */
export class Command {
  readonly control: RunControl<Failure>;
  readonly #core: Core;
  readonly #job: Job;
  readonly #place: Place;
  readonly #attachment: Attachment | undefined;
  readonly #broker: CallBroker;
  readonly #output: Output;
  #container: CommandContainer | undefined;
  #process: RemoteProcess | undefined;
  #phase: Phase;
  #exit: CommandExit | undefined;
  #queueMs = 0;

  constructor(core: Core, job: Job, place: Place, attachment?: Attachment) {
    const { request, table, limits, program } = job;
    this.#core = core;
    this.#job = job;
    this.#place = place;
    this.#attachment = attachment;
    this.#phase = program.compile ? 'compile' : 'run';
    this.#output = new Output(limits.run);
    this.control = new RunControl(limits.run.timeoutMs, request.signal);
    const { clock, signal } = this.control;
    const lease = (): CommandContainer['lease'] | undefined => (place.shared ? undefined : this.#container?.lease);
    this.#broker = new CallBroker(
      { table, approve: request.approve, fetch: undefined, limits: { ...limits.run, payloadBytes: 0 } },
      {
        room: core.approvals,
        begin: () => (clock.pause(), lease()?.park()),
        end: () => (clock.resume(), lease()?.unpark()),
      },
    );
    signal.addEventListener('abort', () => {
      this.#closeCalls();
      this.#process?.kill();
    });
  }

  result(): Promise<ExecResult> {
    const attributes = { 'hardwall.identity': this.#core.share?.identity };
    return traced('hardwall.exec', { attributes, describe: (result: ExecResult) => result }, (parent) => {
      this.#broker.trace = parent && { parent, attributes };
      return this.#result();
    });
  }

  async #result(): Promise<ExecResult> {
    const { control } = this;
    let failure: Failure | undefined;
    try {
      this.#core.track(control);
      failure = await this.#perform();
    } catch (thrown) {
      failure = this.#explain(thrown);
    } finally {
      control.dispose();
      this.#core.untrack(control);
      this.#closeCalls();
      this.#leave();
    }

    const exit = this.#exit;
    const { cpuMs, memoryBytes } = (this.#phase === 'run' && exit) || {};
    return {
      ...(failure ?? { status: 'ok' }),
      exitCode: exit?.exitCode ?? null,
      signal: exit?.signal ?? null,
      ...this.#output.content,
      ...this.#output.truncation,
      calls: this.#closeCalls(),
      usage: {
        wallMs: control.clock.elapsedMs,
        queueMs: this.#queueMs,
        ...(cpuMs !== undefined && { cpuMs }),
        ...(memoryBytes !== undefined && { memoryBytes }),
      },
      phase: this.#phase,
    };
  }

  async #perform(): Promise<Failure | undefined> {
    const { control } = this;
    const { program, limits, files, bytes, request } = this.#job;
    if (bytes > limits.run.transferBytes) return ending.tooMuchData('into', limits.run);

    const since = performance.now();
    const container = await this.#place
      .enter(control.signal)
      .finally(() => (this.#queueMs = performance.now() - since));
    this.#container = container;
    if (files.length > 0) await control.race(() => stage(container, this.#job));

    if (program.compile) {
      const clock = new RunClock(limits.compile.timeoutMs, () =>
        control.interrupt(ending.compileTimedOut(limits.compile)),
      );
      const failure = await this.#execute(container, program.compile, clock);
      if (failure) return failure;
      this.#phase = 'run';
      this.#output.clearStreams();
      this.#exit = undefined;
      if (!(await this.#resize(container))) return ending.outOfMemory(limits.run);
    }

    const failure = await this.#execute(container, program.run, control.clock);
    this.#closeCalls();
    if (failure?.status === 'cancelled') return failure;
    if (failure)
      return this.#collect(container).then(
        () => failure,
        () => failure,
      );
    const uncollected = await control.race(() => this.#collect(container));
    if (uncollected || !request.check) return uncollected;

    if (!this.#place.shared) container.end('the command has ended');
    control.clock.resume();
    const outcome = await applyCheck(request.check, this.#output.content, control);
    return outcome.status === 'ok' ? undefined : outcome;
  }

  async #execute(
    container: CommandContainer,
    [command, ...args]: string[],
    clock: RunClock,
  ): Promise<Failure | undefined> {
    const { control } = this;
    const { request, cwd, stdin, table } = this.#job;
    const limits = this.#job.limits[this.#phase];
    const running = this.#phase === 'run';
    const admit = (): boolean => {
      if (this.#broker.exhausted) control.interrupt(tooManyCalls(limits.toolCalls));
      return !control.cause;
    };
    const wire =
      running && table.entries.size > 0 ? new ToolWire(container.lease.worker, this.#broker, table, admit) : undefined;
    const env = environment({ ...this.#job.program.env, ...container.runner.env }, request.env ?? {}, {
      cpus: limits.cpus,
      tools: wire !== undefined,
    });

    control.throwIfInterrupted();
    const process = (this.#process = new RemoteProcess(
      container,
      { command: command!, args, env, cwd },
      {
        clock,
        cpuMs: limits.cpuMs,
        killMs: this.#place.shared ? KILL_MS.shared : KILL_MS.own,
        onOutput: (stream, bytes) => this.#hear(stream, bytes),
        onCall: wire && ((line, reply) => void (control.cause || wire.call(line, reply))),
      },
    ));
    if (running && this.#attachment) this.#attachment.started(process);
    else if (running && stdin.length > 0) void process.write(stdin).then(() => process.endInput());
    else process.endInput();
    container.lease.worker.flush();

    clock.resume();
    const exit = (this.#exit = await process.exited.finally(() => clock.pause()));
    const { cause } = control;
    if (cause instanceof HardwallError) throw cause;
    // A breach came before our kill, so it is the first cause; but a caller who cancels is told so.
    const breach = cause?.status === 'cancelled' ? undefined : ending.breachOf(exit, limits);
    // A spin reaches both default deadlines at once, and the caller set only the wall's.
    if (cause && exit.breach === 'cpu') return cause;
    return breach ?? cause ?? ending.failureOf(exit, command!, limits);
  }

  #hear(stream: OutputStream, bytes: Buffer): void {
    const { request } = this.#job;
    const excess = this.#output.push(stream, bytes);
    if (excess) return this.control.interrupt(excess);
    this.#attachment?.output(stream, bytes);
    if (!request.onOutput) return;
    // A copy, since the frame's buffer holds other things.
    const chunk = { stream, bytes: new Uint8Array(bytes), phase: this.#phase };
    notify('onOutput', request.onOutput, chunk);
  }

  /** From the compiler's limits to the run's. False if the files alone are more than the run's memory. */
  async #resize(container: CommandContainer): Promise<boolean> {
    const { run, compile } = this.#job.limits;
    if (run.memoryMb === compile.memoryMb && run.pids === compile.pids) return true;
    return this.control.race(() => container.runner.resize(run));
  }

  async #collect(container: CommandContainer): Promise<Failure | undefined> {
    const { globs } = this.#job;
    if (globs.length === 0) return undefined;
    removeSource(container, this.#job);
    return this.#output.collect(container, globs);
  }

  #leave(): void {
    if (!this.#container) return;
    if (this.#place.shared) unstage(this.#container, this.#job);
    else this.#container.end('the command has ended');
  }

  /** Throws what is the caller's or the machine's fault. */
  #explain(thrown: unknown): Failure {
    const cause = this.control.cause ?? thrown;
    if (cause instanceof HardwallError) {
      throw this.#process ? withReport(cause, { logs: [], calls: this.#closeCalls() }, this.#broker.left) : cause;
    }
    if (cause === this.control.cause) return cause as Failure;
    if (cause instanceof FileRefusal) throw invalidOptions(cause.message);
    if (!(cause instanceof ContainerLost)) throw cause;
    if (cause.end instanceof ProtocolError) return brokeProtocol(cause.end.message);
    return ending.lostContainer(cause.end, this.#job.limits[this.#phase]);
  }

  #closeCalls(): ExecResult['calls'] {
    return this.#broker.close(() => abortReason(this.control.cause));
  }
}
