// isolated-vm reports an unhandled rejection as a copy, with no `code` or `cause`. To make that copy it reads the
// error's stack, so the original is among the errors whose stacks were written last.

import type { ThrownReport } from '@hardwall/protocol/bridge';
import { dictionary, getOwnPropertyDescriptor, indexOf } from '@hardwall/protocol/codec/intrinsics';

const KEPT = 32;

let recent = dictionary<{ error: object; frames: string }>();
let count = 0;

export function rememberError(error: object, frames: string): void {
  recent[count++ % KEPT] = { error, frames };
}

export function forgetErrors(): void {
  if (count > 0) recent = dictionary();
  count = 0;
}

/** Returns the error of which this report is a copy, if it is still known. */
export function originalError({ message, stack }: ThrownReport): object | undefined {
  for (let at = count - 1; at >= 0 && at >= count - KEPT; at--) {
    const { error, frames } = recent[at % KEPT]!;
    if (getOwnPropertyDescriptor(error, 'message')?.value === message && indexOf(stack, frames) >= 0) return error;
  }
  return undefined;
}
