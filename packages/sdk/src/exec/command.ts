import { HardwallError, invalidOptions, MIB, ProtocolError } from '@hardwall/protocol';
import type { CommandExit, OutputStream } from '@hardwall/protocol/command';
import type { StartedCommand } from '../executor.js';
import { RunClock } from '../lifecycle/clock.js';
import { brokeProtocol, type Failure } from '../lifecycle/failures.js';
import { Lifecycle } from '../lifecycle/lifecycle.js';
import { notify } from '../lifecycle/notify.js';
import type { Outcome } from '../lifecycle/result.js';
import type { Scope } from '../lifecycle/scope.js';
import { Outlet } from '../network/outlet.js';
import { defined } from '../options/parse.js';
import { type CommandContainer, ContainerLost } from './container.js';
import * as failures from './failures.js';
import { FileRefusal } from './file-requests.js';
import type { CommandJob } from './job.js';
import { Output } from './output.js';
import { environment } from './plan.js';
import { ContainerProcess, type ProcessOptions } from './process.js';
import { removeCompilerCache, removeSource, stage, unstage } from './staging.js';
import { commandSettings, serveToolCalls } from './tool-calls.js';
import type { ExecResult, Phase } from './types.js';

/** How long a runner gets to kill a command before we kill its container. A workspace is costlier to lose. */
export const KILL_MS = { own: 2000, shared: 15_000 };

const DEFAULT_TERMINAL = { columns: 80, rows: 24 };

export interface ContainerSource {
  /** Whether the container is a workspace's, and so outlives the command. */
  shared: boolean;
  acquire(signal: AbortSignal): Promise<CommandContainer>;
  /** Takes the container back when the command has finished with it. Without this, the container is killed. */
  release?(container: CommandContainer): void;
}

/** One call to `exec` or `spawn`. It writes the files, runs the compiler and the program, and collects the outputs. */
export class Command {
  readonly lifecycle: Lifecycle;
  /** How many of its tool calls have not been answered. */
  openCalls = 0;
  readonly #job: CommandJob;
  readonly #source: ContainerSource;
  readonly #output: Output;
  /** Set by `start`, whose caller writes stdin while the program runs. */
  #onRunning: ((process: ContainerProcess) => void) | undefined;
  #process: ContainerProcess | undefined;
  #outlet: Outlet | undefined;
  #networkEnv: Record<string, string> | undefined;
  #phase: Phase;
  #exit: CommandExit | undefined;

  constructor(scope: Scope, job: CommandJob, source: ContainerSource) {
    this.#job = job;
    this.#source = source;
    this.#phase = job.plan.compile ? 'compile' : 'run';
    this.#output = new Output(job.limits.run);
    this.lifecycle = new Lifecycle(scope, commandSettings(job.request, job.table));
    if (job.request.service) this.lifecycle.control.clock.timeoutMs = Infinity;
    this.lifecycle.control.listen(() => this.#process?.kill());
  }

  async result(): Promise<ExecResult> {
    const details = (): object => ({
      exitCode: this.#exit?.exitCode ?? null,
      signal: this.#exit?.signal ?? null,
      ...this.#output.content,
      ...this.#output.truncation,
      phase: this.#phase,
      ...failures.backgroundReport(this.#exit),
    });
    const result = await this.lifecycle.complete('hardwall.exec', () => this.#perform(), details);
    // The value was only for the check: a command's output is in the fields above.
    Reflect.deleteProperty(result, 'value');
    return result as ExecResult;
  }

  /** Like `result`, but leaves stdin open for the caller to write. */
  start(): StartedCommand {
    const { control } = this.lifecycle;
    const { limits } = this.#job;
    const running = Promise.withResolvers<ContainerProcess | undefined>();
    this.#onRunning = running.resolve;
    const result = this.result().finally(() => running.resolve(undefined));
    let bytesIn = this.#job.bytes;
    const write = async (bytes: Uint8Array | undefined): Promise<boolean> => {
      const process = await running.promise;
      if (!bytes) process?.endInput();
      bytesIn += bytes?.length ?? 0;
      if (bytesIn > limits.run.transferBytes) control.interrupt(failures.tooMuchData('into', limits.run));
      return !control.cause && !!process && (!bytes || process.write(bytes));
    };
    // Writes are chained, because a daemon's client may send the next before the last has finished.
    let writing = Promise.resolve(true);
    const steer: StartedCommand['steer'] = async (action) => {
      const process = await running.promise;
      if ('signal' in action) process?.signal(action.signal);
      else process?.resize(action);
    };
    return { result, steer, write: (bytes) => (writing = writing.then(() => write(bytes))) };
  }

  async #perform(): Promise<Outcome | Failure> {
    const { lifecycle } = this;
    const { limits, bytes, request } = this.#job;
    if (bytes > limits.run.transferBytes) return failures.tooMuchData('into', limits.run);
    const container = await lifecycle.queued(this.#source.acquire(lifecycle.control.signal));
    if (!this.#source.shared) lifecycle.lease = container.lease;
    try {
      const failure = await this.#runIn(container);
      if (failure) return failure;
    } catch (error) {
      lifecycle.control.throwIfInterrupted();
      if (error instanceof FileRefusal) throw invalidOptions(error.message);
      if (!(error instanceof ContainerLost)) throw error;
      if (error.end instanceof ProtocolError) return brokeProtocol(error.end.message);
      return failures.lostContainer(error.end, limits[this.#phase]);
    } finally {
      this.#outlet?.close();
      this.#output.forgetBaseline(container);
      if (this.#source.shared) unstage(container, this.#job);
      if (this.#source.release) this.#source.release(container);
      else container.end('the command has ended');
    }
    // The check gets what is left of the program's time.
    if (request.check) lifecycle.control.clock.resume();
    return { status: 'ok', value: request.check && this.#output.content };
  }

  async #runIn(container: CommandContainer): Promise<Failure | undefined> {
    const { control, dispatcher, usage } = this.lifecycle;
    const { plan, limits, files, globs, request } = this.#job;
    if (files.length > 0) await control.race(() => stage(container, this.#job));
    if (request.onlyChanged && globs.length > 0)
      await control.race(() => this.#output.recordBaseline(container, globs));
    if (request.gateway) {
      this.#outlet = new Outlet(container);
      this.#networkEnv = await this.#outlet.connect(request.gateway, this.lifecycle);
    }

    if (plan.compile) {
      const { run, compile } = limits;
      const clock = new RunClock(compile.timeoutMs, () => control.interrupt(failures.compileTimedOut(compile)));
      const failure = await this.#execute(container, plan.compile, clock);
      if (failure) return failure;
      this.#phase = 'run';
      this.#output.clearStreams();
      this.#exit = undefined;
      if (!this.#source.shared) await control.race(() => removeCompilerCache(container));
      // Shrinking to the run's limits fails if the files alone take more than the run's memory.
      const sameSize = run.memoryMb === compile.memoryMb && run.pids === compile.pids;
      if (!sameSize && !(await control.race(() => container.resize(run)))) return failures.outOfMemory(run);
    }

    const failure = await this.#execute(container, plan.run, control.clock);
    const { cpuMs, memoryBytes } = this.#exit!;
    Object.assign(usage, defined({ cpuMs, memoryBytes }));
    dispatcher.close();
    if (!failure) return control.race(() => this.#collect(container));
    // What a failed command wrote is still useful, but a failure to collect it must not hide the first one.
    if (failure.status !== 'cancelled') await Promise.allSettled([this.#collect(container)]);
    return failure;
  }

  async #execute(container: CommandContainer, commandLine: string[], clock: RunClock): Promise<Failure | undefined> {
    const { lifecycle } = this;
    const { worker } = container.lease;
    const { request, plan, cwd, stdin, table } = this.#job;
    const [command, ...args] = commandLine as [string, ...string[]];
    const limits = this.#job.limits[this.#phase];
    const running = this.#phase === 'run';
    const tools = running && table.entries.size > 0;
    const tty = running && request.tty ? { ...DEFAULT_TERMINAL, ...(request.tty as object) } : undefined;
    const chosen = { ...(tty && { TERM: 'xterm-256color' }), ...request.env, ...this.#networkEnv };
    const env = environment({ ...plan.env, ...container.runner.env }, chosen, {
      cpus: limits.cpus,
      tools,
      unbuffered: request.unbuffered,
      preload: plan.preload,
    });

    lifecycle.control.throwIfInterrupted();
    const answer = (id: number, line: Buffer): void => {
      this.openCalls--;
      process.answer(id, line);
    };
    const serve = tools ? serveToolCalls(lifecycle, table, worker, answer) : undefined;
    const onCall = (id: number, line: Buffer): void => {
      this.openCalls++;
      serve!(id, line);
    };
    const options: ProcessOptions = {
      clock,
      cpuMs: running && request.service ? Number.MAX_SAFE_INTEGER : limits.cpuMs,
      memoryBytes: limits.memoryMb * MIB,
      killMs: this.#source.shared ? KILL_MS.shared : KILL_MS.own,
      onOutput: (stream, bytes) => this.#onOutput(stream, bytes),
      onCall: serve && onCall,
    };
    const process = (this.#process = new ContainerProcess(container, { command, args, env, cwd, tty }, options));
    lifecycle.started = true;
    if (running && this.#onRunning) this.#onRunning(process);
    else if (running && stdin.length > 0) void process.write(stdin).then(() => process.endInput());
    else process.endInput();
    worker.flush();

    clock.resume();
    const exit = (this.#exit = await process.exited.finally(() => clock.pause()));
    const { cause } = lifecycle.control;
    if (cause instanceof HardwallError) throw cause;
    // A limit that the runner reports was reached before our kill, so it is the first cause. There are two exceptions:
    // a caller who cancels is told so, and an endless loop, which reaches both deadlines at once, is a wall timeout.
    if (cause?.status === 'cancelled') return cause;
    const limit = cause && exit.exceededLimit === 'cpu' ? undefined : failures.limitFailure(exit, limits);
    const failure = limit ?? cause ?? failures.exitFailure(exit, command, limits);
    return failure && failures.withSeccompHint(failure, exit, this.#output.content.stderr);
  }

  #onOutput(stream: OutputStream, bytes: Buffer): void {
    const { onOutput } = this.#job.request;
    const excess = this.#output.push(stream, bytes);
    if (excess) this.lifecycle.control.interrupt(excess);
    // The listener gets a copy, because the frame's buffer holds other data too.
    else if (onOutput) notify('onOutput', onOutput, { stream, bytes: new Uint8Array(bytes), phase: this.#phase });
  }

  async #collect(container: CommandContainer): Promise<Failure | undefined> {
    const { globs } = this.#job;
    if (globs.length === 0) return undefined;
    removeSource(container, this.#job);
    return this.#output.collect(container, globs);
  }
}
