import { createReadStream } from 'node:fs';
import { getSystemErrorMessage } from 'node:util';
import { UsageError } from './exit.js';

export interface SizeLimit {
  bytes: number;
  /** The flag that raises this limit, if there is one. */
  flag?: string;
}

export const nameOf = (file: string): string => (file === '-' ? 'standard input' : file);

/** Reads a file, or standard input for `-`. It stops at the limit, so an endless stream is refused quickly. */
export async function readBytes(file: string, limit: SizeLimit): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
      size += chunk.length;
      if (size > limit.bytes) break;
      chunks.push(chunk);
    }
  } catch (error) {
    const { errno, message } = error as NodeJS.ErrnoException;
    throw new UsageError(`cannot read ${nameOf(file)}: ${errno ? getSystemErrorMessage(errno) : message}.`);
  }
  if (size > limit.bytes) {
    throw new UsageError(`${nameOf(file)} is over ${limit.bytes} bytes.${limit.flag ? ` Raise ${limit.flag}.` : ''}`);
  }
  return Buffer.concat(chunks);
}

export async function readText(file: string, limit: SizeLimit): Promise<string> {
  const bytes = await readBytes(file, limit);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new UsageError(`${nameOf(file)} is not UTF-8 text. Save it as UTF-8.`);
  }
}
