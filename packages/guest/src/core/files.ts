// The core's share of the `files` and `outputs` options. The part `lazy/files.ts` reaches the file system.

import type { Bridge, GuestSettings } from '@hardwall/protocol/bridge';
import { encode } from '@hardwall/protocol/codec/encode';
import { tooLarge, type Encoded } from '@hardwall/protocol/codec/format';
import type { InputFile, OutputFile } from '@hardwall/protocol/messages';
import type { LibraryHost } from '../library.js';
import { bufferOf, decodeTrusted } from './values.js';

interface FileTransfer {
  write(files: InputFile[]): void;
  collect(globs: string[], maxBytes: number): OutputFile[] | undefined;
}

export function writeFiles(load: LibraryHost['load'], files: Encoded): void {
  load<FileTransfer>('files').write(decodeTrusted(files, undefined) as InputFile[]);
}

export function sendOutputs(load: LibraryHost['load'], bridge: Bridge, settings: GuestSettings): void {
  const { outputs, payloadBytes: maxBytes } = settings;
  if (outputs.length === 0) return;
  const subject = 'The total of the outputs';
  const files = load<FileTransfer>('files').collect(outputs, maxBytes);
  if (!files) throw tooLarge(subject, maxBytes);
  const encoded = encode(files, { maxBytes, subject });
  bridge.notify('outputs', encoded.text, bufferOf(encoded));
}
