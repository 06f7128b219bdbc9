import { HOOKS } from '@hardwall/protocol/bridge';
import { MIB } from '@hardwall/protocol/limits';
import { chain, Edits } from './edits.js';
import type { Position } from './failure.js';
import { parserFailure } from './parse.js';
import { readModule, readProgram, type Parsed } from './read.js';
import { isStrict, quote, rewriteDynamicImports, rewriteProgram, type Surroundings } from './rewrite.js';
import { allow, watched } from './watchdog.js';

/** `notebook` is a program in a context. */
export type SourceKind = 'program' | 'notebook' | 'module';

export interface Prepared {
  /** An expression for the guest core to evaluate. The caller's line 1 is its line 2. */
  script: string;
  /** From a position in a guest's stack to one in the caller's text. */
  locate(position: Position): Position;
}

/** acorn never backtracks, so only long text can make it slow. The transpiler is always watched. */
const QUICK_CHARACTERS = 4096;
const CACHE_CHARACTERS = 4 * MIB;
/** What an entry counts at least, for its closures and its edits. */
const ENTRY_CHARACTERS = 1024;
const cache = new Map<string, Prepared>();
let cachedCharacters = 0;

function wrap(body: string, kind: SourceKind, { prologue, epilogue }: Surroundings): string {
  const isAsync = kind !== 'module';
  // A context's variables are globals, which a parameter of the same name would hide.
  const names = kind === 'notebook' ? `${HOOKS}R,${HOOKS}M,${HOOKS}E` : 'require,module,exports';
  const lend = kind === 'notebook' ? `${HOOKS}.lend(${names});` : '';
  const isMain = isAsync && body.includes('require.main') ? 'require.main=module;' : '';
  // V8 compiles a function in parentheses at once, where it would otherwise parse it twice.
  const head = `(function(${names},${HOOKS}){${lend}${isMain}return(${isAsync ? 'async ' : ''}function(){`;
  return `${head}${prologue}\n${body}\n;${epilogue}})})`;
}

/** A module that throws when it is loaded. */
export function refusedModule(name: string, message: string): string {
  return wrap('', 'module', { prologue: `${HOOKS}.refuse(${quote(name)},${quote(message)})`, epilogue: '' });
}

function build(text: string, kind: SourceKind): Prepared {
  const parsed: Parsed = kind === 'module' ? readModule(text) : readProgram(text);
  const edits = new Edits(parsed.code);
  let surroundings: Surroundings = { prologue: '', epilogue: '' };
  if (kind === 'module') rewriteDynamicImports(parsed, edits);
  else surroundings = rewriteProgram(parsed, edits, kind === 'notebook');
  if (isStrict(parsed.tree)) surroundings.prologue = `"use strict";${surroundings.prologue}`;

  const body = edits.apply();
  return { script: wrap(body, kind, surroundings), locate: chain(edits.locator(body), parsed.locate) };
}

function buildWithin(text: string, kind: SourceKind, cpuMs: number): Prepared {
  allow(cpuMs);
  try {
    return text.length <= QUICK_CHARACTERS ? build(text, kind) : watched(() => build(text, kind));
  } catch (error) {
    throw error instanceof RangeError ? parserFailure(error, 0) : error;
  }
}

/** Throws a SourceError or a PrepareTimeout. */
export function prepare(text: string, kind: SourceKind, cpuMs: number): Prepared {
  const key = `${kind}:${text}`;
  const known = cache.get(key);
  const prepared = known ?? buildWithin(text, kind, cpuMs);
  cache.delete(key);
  cache.set(key, prepared);
  if (!known) cachedCharacters += key.length + ENTRY_CHARACTERS;
  for (const oldest of cache.keys()) {
    if (cachedCharacters <= CACHE_CHARACTERS) break;
    cache.delete(oldest);
    cachedCharacters -= oldest.length + ENTRY_CHARACTERS;
  }
  return prepared;
}
