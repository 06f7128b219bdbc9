import { openSync, readSync } from 'node:fs';

const source = openSync('/dev/urandom', 'r');

/** Gives 36 hex digits that a command cannot guess. Loading `node:crypto` for this would slow every container's start. */
export function randomName(): string {
  const bytes = Buffer.alloc(18);
  readSync(source, bytes);
  return bytes.toString('hex');
}
