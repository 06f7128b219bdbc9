// A run's `files` and `outputs`, which follow the same rules for paths as a command's.

import { invalidOptions, type Encoded, type InputFile } from '@hardwall/protocol';
import { MAX_OUTPUT_FILES, MAX_PATH_BYTES } from '@hardwall/protocol/command';
import { z } from 'zod';
import { encodeOption } from '../calls/encoding.js';
import { inputFiles } from '../exec/job.js';
import { isInside, quoted } from '../exec/paths.js';
import type { InputFiles } from '../exec/types.js';

const outputFiles = z
  .array(z.tuple([z.string().max(MAX_PATH_BYTES).refine(isInside), z.instanceof(Uint8Array)]))
  .max(MAX_OUTPUT_FILES);

export function encodeFiles(given: InputFiles | undefined, maxBytes: number): Encoded[] {
  const files = inputFiles(given).map(({ path, bytes, mode }): InputFile => [path, bytes, mode]);
  const paths = new Set(files.map(([path]) => path));
  for (const path of paths) {
    for (let at = path.indexOf('/'); at >= 0; at = path.indexOf('/', at + 1)) {
      if (paths.has(path.slice(0, at)))
        throw invalidOptions(`files: ${quoted(path)} is inside another file. Rename one.`);
    }
  }
  return files.length > 0 ? [encodeOption(files, 'files', maxBytes)] : [];
}

/** Gives undefined unless the runner sent a list of files whose paths stay inside the workspace. */
export function checkOutputs(value: unknown): Record<string, Uint8Array> | undefined {
  const { data } = outputFiles.safeParse(value);
  return data && Object.fromEntries(data);
}
