import { MODULE_FILE_PREFIX, PROGRAM_FILE_PREFIX } from '@hardwall/protocol/bridge';
import type { Position } from '../source/failure.js';

const FRAME = /^ {4}at (?:(.*) \()?(?:async )?(\S+):([1-9]\d{0,8}):([1-9]\d{0,8})\)?$/;
const MAX_FRAME_LENGTH = 1000;
const MAX_FRAMES = 30;

export interface StackFrame extends Position {
  name: string | undefined;
  file: string;
}

/** A guest can write any stack, so only closing lines in the form of a frame of its own scripts are kept. */
export function readFrames(stack: string): StackFrame[] {
  const lines = stack.split('\n');
  const first = lines.findLastIndex((line) => !line.startsWith('    at ')) + 1;
  return lines.slice(first, first + MAX_FRAMES).flatMap((text) => {
    const [, name, file = '', line, column] = (text.length <= MAX_FRAME_LENGTH && FRAME.exec(text)) || [];
    const isGuests = file.startsWith(PROGRAM_FILE_PREFIX) || file.startsWith(MODULE_FILE_PREFIX);
    return isGuests ? [{ name, file, line: Number(line), column: Number(column) }] : [];
  });
}

export function writeFrame({ name, file, line, column }: StackFrame): string {
  const place = `${file}:${line}:${column}`;
  return `    at ${name ? `${name} (${place})` : place}`;
}
