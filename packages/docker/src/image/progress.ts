import { createInterface } from 'node:readline';
import { addAbortSignal, type Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { request } from '../connect/request.js';

const JOB_TIMEOUT_MS = 30 * 60_000;

interface Message {
  stream?: string;
  status?: string;
  progress?: string;
  error?: string;
  errorDetail?: { message?: string };
}

/** Shows progress on one terminal line, which is rewritten in place. It prints nothing if stderr is not a terminal. */
function statusLine(title: string): { show(detail: string): void; erase(): void } {
  const write = (text: string): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text.slice(0, (process.stderr.columns || 80) - 1)}`);
  };
  return {
    show: (detail) => write(`hardwall: ${title}… ${stripVTControlCharacters(detail).replace(/\p{Cc}+/gu, ' ')}`),
    erase: () => write(''),
  };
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
        const { stream, status, progress, error, errorDetail }: Message = JSON.parse(text);
        const failure = errorDetail?.message ?? error;
        if (failure) throw new Error(`${failure}\n${stripVTControlCharacters(outputTail)}`.trim());
        outputTail = `${outputTail}${stream ?? ''}`.slice(-1000);
        const update = (stream ?? `${status ?? ''} ${progress ?? ''}`).trim();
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
