import { MODULE_FILE_PREFIX, PROGRAM_FILE_PREFIX, UNKNOWN_MODULE } from '@hardwall/protocol/bridge';
import { SourceError, type Position } from '../source/source-error.js';
import { prepare, throwingModule, type Prepared } from '../source/prepare.js';
import { readFrames, writeFrame } from './stack-frames.js';
import { moduleRefusal } from './error-hints.js';

/**
 * A long-lived context keeps position maps for this many scripts. Frames in older ones have the right line, but may
 * have the wrong column.
 */
const KEPT_SCRIPTS = 64;

export interface Trace {
  frames: string[];
  /** The position of the innermost frame that is in the current program. */
  position: Position | undefined;
}

/** Keeps the scripts that one isolate has been given, and maps positions in its stacks back to the caller's source. */
export class ScriptRegistry {
  modules: Record<string, string> = {};
  node = false;
  packageNames: string[] = [];
  readonly #scripts = new Map<string, Prepared>();
  readonly #originalTexts = new Map<string, NonNullable<Prepared['originalText']>>();
  #programs = 0;
  #programFile = '';

  program(text: string, inContext: boolean, cpuMs: number): { script: string; file: string } {
    const prepared = prepare(text, inContext ? 'context-program' : 'program', cpuMs);
    this.#programFile = `${PROGRAM_FILE_PREFIX}${++this.#programs > 1 ? `-${this.#programs}` : ''}.js`;
    return { script: this.#register(this.#programFile, prepared), file: this.#programFile };
  }

  module(specifier: string, cpuMs: number): string {
    const quoted = JSON.stringify(specifier.slice(0, 200));
    if (!Object.hasOwn(this.modules, specifier)) {
      const message = moduleRefusal(specifier, [...Object.keys(this.modules), ...this.packageNames], this.node);
      return UNKNOWN_MODULE + throwingModule('ModuleNotAllowedError', message);
    }

    const text = this.modules[specifier]!;
    const isJson = specifier.toLowerCase().endsWith('.json');
    try {
      const source = isJson ? `module.exports=JSON.parse(${JSON.stringify(text.trim())})` : text;
      return this.#register(
        MODULE_FILE_PREFIX + specifier.replace(/[^\w@./-]/g, '_'),
        prepare(source, 'module', cpuMs),
      );
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      const place = error.position ? ` at ${error.position.line}:${error.position.column}` : '';
      return throwingModule('SyntaxError', `The module ${quoted} does not parse${place}: ${error.message}`);
    }
  }

  /** Rewrites stack frames from positions in prepared source to positions in the caller's source. */
  locate(stack: string): string {
    const located = readFrames(stack).map((frame) => ({ ...frame, ...this.#scripts.get(frame.file)?.locate(frame) }));
    return located.map((frame) => `\n${writeFrame(frame)}`).join('');
  }

  /** Returns how a function of an ES module was written, or an empty string for any other function. */
  functionText(text: string): string {
    for (const find of this.#originalTexts.values()) {
      const original = find(text);
      if (original) return original;
    }
    return '';
  }

  trace(stack: string): Trace {
    const frames = readFrames(stack);
    const own = frames.find(({ file }) => file === this.#programFile);
    return { frames: frames.map(writeFrame), position: own && { line: own.line, column: own.column } };
  }

  #register(file: string, prepared: Prepared): string {
    this.#scripts.set(file, prepared);
    if (prepared.originalText) this.#originalTexts.set(file, prepared.originalText);
    if (this.#scripts.size > KEPT_SCRIPTS) this.#scripts.delete(this.#scripts.keys().next().value!);
    return `${prepared.script}\n//# sourceURL=${file}`;
  }
}
