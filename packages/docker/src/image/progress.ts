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

/** One line on a terminal, rewritten in place and erased at the end. Elsewhere, nothing. */
function statusLine(title: string): { show(detail: string): void; erase(): void } {
  const write = (text: string): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text.slice(0, (process.stderr.columns || 80) - 1)}`);
  };
  return {
    show: (detail) => write(`hardwall: ${title}… ${stripVTControlCharacters(detail).replace(/\p{Cc}+/gu, ' ')}`),
    erase: () => write(''),
  };
}

/** Runs a build, import or pull to its end. The engine reports a failure within a reply that began with 200. */
export async function followJob(
  title: string,
  begin: (abortSignal: AbortSignal) => Promise<NodeJS.ReadableStream>,
  signal?: AbortSignal,
): Promise<void> {
  const line = statusLine(title);
  line.show('');
  const follow = async (abortSignal: AbortSignal): Promise<void> => {
    const reply = addAbortSignal(abortSignal, (await begin(abortSignal)) as Readable);
    let lastWords = '';
    try {
      for await (const text of createInterface({ input: reply, crlfDelay: Infinity })) {
        if (!text.trim()) continue;
        const { stream, status, progress, error, errorDetail }: Message = JSON.parse(text);
        const failure = errorDetail?.message ?? error;
        if (failure) throw new Error(`${failure}\n${stripVTControlCharacters(lastWords)}`.trim());
        lastWords = `${lastWords}${stream ?? ''}`.slice(-1000);
        const news = (stream ?? `${status ?? ''} ${progress ?? ''}`).trim();
        if (news) line.show(news);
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
