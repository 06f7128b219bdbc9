import { randomUUID } from 'node:crypto';
import type { OutputStream } from '@hardwall/protocol/command';
import type { Failure } from '../lifecycle/failures.js';
import { Capture } from './capture.js';
import type { CommandContainer } from './container.js';
import { outputsUnreadable, tooManyFiles, tooMuchData } from './failures.js';
import { fetchFiles, FileRefusal, requestFile } from './file-requests.js';
import type { ExecLimits, ExecOutput, ExecResult } from './types.js';

/** Collects a command's streams and output files, which together may not exceed `transferBytes`. */
export class Output {
  readonly #limits: ExecLimits;
  #streams!: Record<OutputStream, Capture>;
  #files = new Map<string, Uint8Array>();
  #bytes = 0;
  /** Names the runner's record of the files that `collect` leaves out if they are unchanged. */
  #baseline: string | undefined;

  constructor(limits: ExecLimits) {
    this.#limits = limits;
    this.clearStreams();
  }

  get content(): ExecOutput {
    const { stdout, stderr } = this.#streams;
    return { stdout: stdout.text(), stderr: stderr.text(), files: Object.fromEntries(this.#files) };
  }

  get truncation(): Pick<ExecResult, 'stdoutTruncated' | 'stderrTruncated'> {
    return { stdoutTruncated: this.#streams.stdout.truncated, stderrTruncated: this.#streams.stderr.truncated };
  }

  /** Discards the compiler's output, which still counts against the limit. */
  clearStreams(): void {
    const { outputBytes } = this.#limits;
    this.#streams = { stdout: new Capture(outputBytes), stderr: new Capture(outputBytes) };
  }

  push(stream: OutputStream, bytes: Uint8Array): Failure | undefined {
    this.#streams[stream].push(bytes);
    this.#bytes += bytes.length;
    return this.#bytes > this.#limits.transferBytes ? tooMuchData('out of', this.#limits) : undefined;
  }

  /** Makes `collect` leave out the files that stay as they are now. `forgetBaseline` must follow. */
  recordBaseline(container: CommandContainer, globs: string[]): Promise<void> {
    this.#baseline = randomUUID();
    return requestFile(container, { type: 'baseline', baseline: this.#baseline, globs });
  }

  /** There is no need to wait, because the runner takes requests in order. */
  forgetBaseline(container: CommandContainer): void {
    if (this.#baseline) requestFile(container, { type: 'forget', baseline: this.#baseline }).catch(() => {});
  }

  async collect(container: CommandContainer, globs: string[]): Promise<Failure | undefined> {
    try {
      const maxBytes = Math.max(0, this.#limits.transferBytes - this.#bytes);
      this.#files = await fetchFiles(container, { type: 'collect', globs, maxBytes, baseline: this.#baseline });
      return undefined;
    } catch (error) {
      if (!(error instanceof FileRefusal)) throw error;
      if (error.errno === 'EFBIG') return tooMuchData('out of', this.#limits);
      return error.errno === 'EMFILE' || error.errno === 'ENAMETOOLONG'
        ? tooManyFiles()
        : outputsUnreadable(error.errno);
    }
  }
}
