import { MODULE_FILE_PREFIX, PROGRAM_FILE_PREFIX } from '@hardwall/protocol/bridge';
import type { Position } from '../source/source-error.js';

const FRAME = /^ {4}at (?:(.*) \()?(?:async )?(\S+):([1-9]\d{0,8}):([1-9]\d{0,8})\)?$/;
const MAX_FRAME_LENGTH = 1000;
const MAX_FRAMES = 30;

export interface StackFrame extends Position {
  name: string | undefined;
  file: string;
}

/**
 * Parses the frames at the end of a stack. A guest can set any text as a stack, so only well-formed frames that refer
 * to the guest's own scripts are kept.
 */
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
