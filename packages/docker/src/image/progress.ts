import { channel } from 'node:diagnostics_channel';
import { createInterface } from 'node:readline';
import { addAbortSignal, type Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { IMAGE_PROGRESS_CHANNEL, type ImageProgress } from '@hardwall/protocol/image-progress';
import { request } from '../connect/request.js';

const JOB_TIMEOUT_MS = 30 * 60_000;
const REPORT_EVERY_MS = 1000;
const MAX_DETAIL = 200;

const listeners = channel(IMAGE_PROGRESS_CHANNEL);

interface Message {
  stream?: string;
  status?: string;
  /** The layer that the message is about. */
  id?: string;
  progressDetail?: { current?: number; total?: number };
  error?: string;
  errorDetail?: { message?: string };
}

/**
 * Reports progress on the diagnostics channel, and on one terminal line, which is rewritten in place. It prints nothing
 * if stderr is not a terminal.
 */
function statusLine(title: string): { show(text: string): void; erase(): void } {
  const write = (text: string): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text.slice(0, (process.stderr.columns || 80) - 1)}`);
  };
  let detail = '';
  const publish = (): void => listeners.publish({ title, detail } satisfies ImageProgress);
  // The engine can be silent for a long time, during which a listener still needs a sign of life.
  const timer = setInterval(publish, REPORT_EVERY_MS).unref();
  publish();
  return {
    show(text) {
      detail = stripVTControlCharacters(text)
        .replace(/\p{Cc}+/gu, ' ')
        .slice(0, MAX_DETAIL);
      write(`hardwall: ${title}… ${detail}`);
    },
    erase() {
      clearInterval(timer);
      write('');
    },
  };
}

function describe({ stream, status = '', id, progressDetail }: Message): string {
  const { current, total } = progressDetail ?? {};
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  const amount = current && total && total > 0 ? `: ${megabytes(current)} of ${megabytes(total)} MB` : '';
  return (stream ?? `${status} ${id ?? ''}${amount}`).trim();
}

/**
 * Waits for a build, import or pull to finish, and shows its progress. The reply must be read to its end, because the
 * engine answers 200 first and reports a failure later in the body.
 */
export async function followJob(
  title: string,
  begin: (abortSignal: AbortSignal) => Promise<NodeJS.ReadableStream>,
  signal?: AbortSignal,
): Promise<void> {
  const line = statusLine(title);
  line.show('');
  const follow = async (abortSignal: AbortSignal): Promise<void> => {
    const reply = addAbortSignal(abortSignal, (await begin(abortSignal)) as Readable);
    let outputTail = '';
    try {
      for await (const text of createInterface({ input: reply, crlfDelay: Infinity })) {
        if (!text.trim()) continue;
        const message: Message = JSON.parse(text);
        const failure = message.errorDetail?.message ?? message.error;
        if (failure) throw new Error(`${failure}\n${stripVTControlCharacters(outputTail)}`.trim());
        outputTail = `${outputTail}${message.stream ?? ''}`.slice(-1000);
        const update = describe(message);
        if (update) line.show(update);
      }
    } finally {
      reply.destroy();
    }
  };
  try {
    await request(follow, { signal, timeoutMs: JOB_TIMEOUT_MS });
  } finally {
    line.erase();
  }
}
