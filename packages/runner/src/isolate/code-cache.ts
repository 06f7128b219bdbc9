// Compiling a library part or a package takes longer than most runs do. So while the next isolate is idle, the runner
// compiles into it the scripts that recent runs used. It then evaluates those that are parts of our own library. No
// package is run until a guest asks for it.

import { setImmediate as nextTurn } from 'node:timers/promises';
import { MIB } from '@hardwall/protocol/limits';
import type { GuestIsolate, ReusableScript } from './isolate.js';

/** A script is forgotten once this many isolates in a row have not used it. */
const KEPT_FOR_ISOLATES = 16;
/** Compiled scripts count against an isolate's memory, so their source may take only this share of it. */
const MEMORY_SHARE = 1 / 128;
const MAX_SCRIPTS = 1024;
/** Compiling cannot be interrupted, so this bounds how long a run that arrives meanwhile has to wait. */
const MAX_SCRIPT_CHARACTERS = 256 * 1024;

type Owner = 'library' | 'package';
type RecentScript = ReusableScript & { owner: Owner; firstUsedAt: number; usedAt: number };

const recent = new Map<string, RecentScript>();
let isolates = 0;

/** Every isolate that is given a run counts, whether or not there was idle time in which to prepare it. */
export function noteFreshIsolate(): void {
  isolates++;
}

export function noteScriptUse(key: string): void {
  const script = recent.get(key);
  if (script) script.usedAt = isolates;
}

/** Notes a script that a guest had to compile itself, and returns its source. */
export function rememberScript(owner: Owner, key: string, source: string): string {
  if (!recent.has(key) && recent.size < MAX_SCRIPTS && source.length <= MAX_SCRIPT_CHARACTERS)
    recent.set(key, { owner, key, source, firstUsedAt: isolates, usedAt: isolates });
  noteScriptUse(key);
  return source;
}

/** Chooses the scripts to compile, the most recently used first, and forgets those that are too old or do not fit. */
function chooseScripts(memoryMb: number): RecentScript[] {
  let room = memoryMb * MIB * MEMORY_SHARE;
  const chosen: RecentScript[] = [];
  for (const script of [...recent.values()].sort((a, b) => b.usedAt - a.usedAt)) {
    if (isolates - script.usedAt >= KEPT_FOR_ISOLATES || script.source.length > room) {
      recent.delete(script.key);
      continue;
    }
    // A script that only one isolate has used may never be wanted again.
    if (script.usedAt === script.firstUsedAt) continue;
    room -= script.source.length;
    chosen.push(script);
  }
  return chosen;
}

/** Takes one step in each turn of the event loop, so that a run which arrives meanwhile need not wait for the rest. */
export async function precompileRecent(isolate: GuestIsolate, isUnused: () => boolean): Promise<void> {
  const scripts = chooseScripts(isolate.memoryMb);
  const steps = [
    ...scripts.map((script) => () => isolate.precompile(script)),
    ...scripts.filter(({ owner }) => owner === 'library').map((part) => () => isolate.preload(part.key)),
  ];
  for (const step of steps) {
    await nextTurn();
    if (!isUnused()) return;
    step();
  }
}
