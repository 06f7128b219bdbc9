import { HOOKS, INSERTIONS } from '@hardwall/protocol/bridge';
import { MIB } from '@hardwall/protocol/limits';
import { chain, Edits } from './edits.js';
import { prepareCollector } from './garbage.js';
import type { Position } from './source-error.js';
import { parserFailure } from './parse.js';
import { readModule, readProgram, type Parsed } from './read.js';
import { isStrict, quote, rewriteDynamicImports, rewriteProgram, type WrapperCode } from './rewrite.js';
import { setDeadline, withDeadline } from './deadline.js';

/** A `context-program` is a program that runs in a context, where its top-level declarations become globals. */
export type SourceKind = 'program' | 'context-program' | 'module';

export interface Prepared {
  /** An expression for the guest core to evaluate. Line 1 of the caller's source is line 2 of this script. */
  script: string;
  /** Maps a position in a guest's stack to the position in the caller's source. */
  locate(position: Position): Position;
  originalText: Parsed['originalText'];
}

/**
 * Source up to this length is parsed without a deadline, since acorn never backtracks and only long text makes it slow.
 * The transpiler always runs under the deadline.
 */
const MAX_CHARACTERS_WITHOUT_DEADLINE = 4096;
const CACHE_CHARACTERS = 4 * MIB;
/** The overhead that each cache entry is charged for its closures and its edits. */
const ENTRY_CHARACTERS = 1024;
const cache = new Map<string, Prepared>();
let cachedCharacters = 0;

function wrap(body: string, kind: SourceKind, { prologue, epilogue }: WrapperCode): string {
  const isAsync = kind !== 'module';
  // A context's variables are globals, so the parameters get other names that cannot shadow them.
  const names = kind === 'context-program' ? `${HOOKS}R,${HOOKS}M,${HOOKS}E` : 'require,module,exports';
  const setGlobals = kind === 'context-program' ? `${HOOKS}.setCommonJsGlobals(${names});` : '';
  const isMain = isAsync && body.includes('require.main') ? 'require.main=module;' : '';
  // The parentheses make V8 compile the function eagerly. Otherwise it would parse the function twice.
  const head = `(function(${names},${HOOKS}){${setGlobals}${isMain}return(${isAsync ? 'async ' : ''}function(){`;
  return `${head}${prologue}\n${body}\n;${epilogue}})})`;
}

/** Returns the script of a module that throws this error when it is loaded. */
export function throwingModule(name: string, message: string): string {
  return wrap('', 'module', { prologue: `${HOOKS}.throwError(${quote(name)},${quote(message)})`, epilogue: '' });
}

function build(text: string, kind: SourceKind): Prepared {
  const parsed: Parsed = kind === 'module' ? readModule(text) : readProgram(text);
  const edits = new Edits(parsed.code);
  let wrapperCode: WrapperCode = { prologue: '', epilogue: '' };
  if (kind === 'module') rewriteDynamicImports(parsed, edits);
  else wrapperCode = rewriteProgram(parsed, edits, kind === 'context-program');

  const body = edits.apply();
  const { originalText } = parsed;
  if (originalText || Object.values(INSERTIONS).some((text) => body.includes(text)))
    wrapperCode.prologue = `${HOOKS}.restoreFunctionText(${originalText !== undefined});${wrapperCode.prologue}`;
  if (isStrict(parsed.tree)) wrapperCode.prologue = `"use strict";${wrapperCode.prologue}`;
  return { script: wrap(body, kind, wrapperCode), locate: chain(edits.locator(body), parsed.locate), originalText };
}

function buildWithin(text: string, kind: SourceKind, cpuMs: number): Prepared {
  prepareCollector(text);
  setDeadline(cpuMs);
  try {
    return text.length <= MAX_CHARACTERS_WITHOUT_DEADLINE ? build(text, kind) : withDeadline(() => build(text, kind));
  } catch (error) {
    throw error instanceof RangeError ? parserFailure(error, 0) : error;
  }
}

/**
 * Turns the caller's source into a script for the guest core, with an LRU cache. Throws a SourceError or a
 * PrepareTimeout.
 */
export function prepare(text: string, kind: SourceKind, cpuMs: number): Prepared {
  // A context seldom runs the same source twice, so caching its programs would only fill the runner's heap.
  if (kind === 'context-program') return buildWithin(text, kind, cpuMs);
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
