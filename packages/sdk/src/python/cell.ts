import { HardwallError, invalidOptions, unpackValue } from '@hardwall/protocol';
import { EncodedValue } from '../calls/encoding.js';
import { ContainerLost } from '../exec/container.js';
import { tooMuchData } from '../exec/failures.js';
import { FileRefusal, writeFiles } from '../exec/file-requests.js';
import { totalBytes } from '../exec/job.js';
import { Output } from '../exec/output.js';
import { sourceTooLarge, timedOut, type Failure } from '../lifecycle/failures.js';
import { Lifecycle } from '../lifecycle/lifecycle.js';
import type { Outcome } from '../lifecycle/result.js';
import type { Scope } from '../lifecycle/scope.js';
import { defined } from '../options/parse.js';
import { CellAttempt, type CellEnd } from './attempt.js';
import { endFailure, VARIABLES_LOST } from './failures.js';
import type { InterpreterHost } from './host.js';
import type { CellJob } from './job.js';
import type { CellReport, CellResult } from './types.js';

/** Waits for the cell's turn in a container, and calls `work` with it. */
export type CellPlace = <T>(
  lifecycle: Lifecycle,
  work: (host: InterpreterHost, lasting: boolean) => Promise<T>,
) => Promise<T>;

/** One Python cell. It writes the files, has the interpreter run the code, and reads its answer and the outputs. */
export class Cell {
  readonly #lifecycle: Lifecycle;
  readonly #job: CellJob;
  readonly #output: Output;
  readonly #flags: Pick<CellReport, 'valueTooLarge' | 'variablesLost'> = {};
  #attempt: CellAttempt | undefined;

  constructor(scope: Scope, job: CellJob) {
    this.#job = job;
    this.#output = new Output(job.limits);
    this.#lifecycle = new Lifecycle(scope, job);
  }

  result(place: CellPlace): Promise<CellResult> {
    const { code, limits, options, files } = this.#job;
    const work = async (): Promise<Outcome | Failure> => {
      const bytes = Buffer.byteLength(code);
      if (bytes > limits.sourceBytes) return sourceTooLarge(bytes, limits.sourceBytes);
      if (totalBytes(files) > limits.transferBytes) return tooMuchData('into', limits);
      this.#lifecycle.control.throwIfInterrupted();
      return place(this.#lifecycle, (host, lasting) => this.#runIn(host, lasting));
    };
    const details = (): object => ({
      tier: 'container',
      logs: this.#lifecycle.logs,
      logsTruncated: this.#attempt?.logs.truncated ?? false,
      displays: this.#attempt?.displays.list ?? [],
      displaysTruncated: this.#attempt?.displays.truncated ?? false,
      ...this.#flags,
      ...((options.files || options.outputs) && { files: this.#output.content.files }),
    });
    return this.#lifecycle.complete('hardwall.run', work, details) as Promise<CellResult>;
  }

  async #runIn(host: InterpreterHost, lasting: boolean): Promise<Outcome | Failure> {
    const lifecycle = this.#lifecycle;
    const { control } = lifecycle;
    const { limits, files, outputs, options } = this.#job;
    try {
      if (files.length > 0) await control.race(() => writeFiles(host.container, files));
      if (options.gateway) await host.connect(options.gateway, lifecycle);
      const interpreter = host.running ?? (await lifecycle.queued(control.race(() => host.start(this.#job))));
      control.throwIfInterrupted();
      // It ended between two cells, so no earlier result has said so.
      if (this.#noteLoss(host)) lifecycle.log({ level: 'warn', text: VARIABLES_LOST });

      const attempt = (this.#attempt = new CellAttempt(interpreter, lifecycle, this.#job));
      const end = await attempt.run();
      control.clock.pause();
      lifecycle.dispatcher.close();
      Object.assign(lifecycle.usage, interpreter.usage);
      if (control.cause instanceof HardwallError) throw control.cause;
      await attempt.displays.decode();
      const outcome = await this.#outcomeOf(end, attempt);
      if (outcome.status !== 'ok' && lasting && this.#noteLoss(host))
        outcome.error = { ...outcome.error, message: `${outcome.error.message} ${VARIABLES_LOST}` };

      // What a failed cell wrote is still useful, but a failure to collect it must not hide the first one.
      const collect = outputs.length > 0 && outcome.status !== 'cancelled';
      const collecting = collect ? this.#output.collect(host.container, outputs) : undefined;
      if (outcome.status !== 'ok') return await Promise.allSettled([collecting]).then(() => outcome);
      const uncollected = collecting && (await control.race(() => collecting));
      // The check gets what is left of the cell's time.
      if (options.check) control.clock.resume();
      return uncollected ?? outcome;
    } catch (error) {
      control.throwIfInterrupted();
      if (error instanceof FileRefusal) throw invalidOptions(error.message);
      if (error instanceof ContainerLost) return endFailure(error, limits);
      throw error;
    } finally {
      host.disconnect();
    }
  }

  #noteLoss(host: InterpreterHost): boolean {
    return host.takeLoss() && (this.#flags.variablesLost = true);
  }

  async #outcomeOf(end: CellEnd, { displays }: CellAttempt): Promise<Outcome | Failure> {
    const { limits } = this.#job;
    let cause = this.#lifecycle.control.cause as Failure | undefined;
    // An endless loop reaches both deadlines at once, and usually the caller has set only `timeoutMs`.
    const byDefault = this.#job.options.limits?.cpuMs === undefined;
    if (cause?.error.limit === 'cpuMs' && byDefault) cause = timedOut(limits.timeoutMs);
    if ('end' in end) return { ...(cause ?? endFailure(end.end, limits)) };

    const { error, valueTooLarge, displaysTruncated } = end.result;
    displays.truncated ||= displaysTruncated;
    // The interrupt's traceback shows where the cell had got to.
    const { line, column, stack } = error ?? {};
    if (cause) return { ...cause, error: defined({ ...cause.error, line, column, stack }) } as Failure;
    if (error) return { status: 'error', error } as Failure;

    const none = { status: 'ok', value: undefined } as const;
    const read =
      end.payload.length > 0 ? await this.#lifecycle.decode(() => unpackValue(end.payload), limits.payloadBytes) : none;
    // A daemon checks the value, and passes on the interpreter's bytes.
    if (read !== none && read.status === 'ok' && this.#job.options.relay)
      return { status: 'ok', value: new EncodedValue(unpackValue(end.payload)) };
    if (!valueTooLarge && read.status !== 'output-too-large') return read;
    this.#flags.valueTooLarge = true;
    return none;
  }
}
