import { MODULE_FILE_PREFIX, PROGRAM_FILE_PREFIX } from '@hardwall/protocol/bridge';
import { SourceError, type Position } from '../source/failure.js';
import { prepare, refusedModule, type Prepared } from '../source/prepare.js';
import { readFrames, writeFrame } from './frames.js';
import { listNames } from './hints.js';

/** A long-lived context keeps the maps of this many scripts. Older frames keep their lines, but not their columns. */
const KEPT_SCRIPTS = 64;

export interface Trace {
  frames: string[];
  /** The innermost place in the program that is running now. */
  position: Position | undefined;
}

/** The scripts that one isolate has been given, and the way back from its stacks to the caller's text. */
export class Sources {
  modules: Record<string, string> = {};
  readonly #scripts = new Map<string, Prepared>();
  #programs = 0;
  #programFile = '';

  program(text: string, notebook: boolean, cpuMs: number): { script: string; file: string } {
    const prepared = prepare(text, notebook ? 'notebook' : 'program', cpuMs);
    this.#programFile = `${PROGRAM_FILE_PREFIX}${++this.#programs > 1 ? `-${this.#programs}` : ''}.js`;
    return { script: this.#register(this.#programFile, prepared), file: this.#programFile };
  }

  module(specifier: string, cpuMs: number): string {
    const quoted = JSON.stringify(specifier.slice(0, 200));
    if (!Object.hasOwn(this.modules, specifier)) {
      const names = Object.keys(this.modules);
      const instead = names.length > 0 ? `The modules here are ${listNames(names)}.` : 'There are no modules here.';
      return refusedModule('ModuleNotAllowedError', `The module ${quoted} is not available. ${instead}`);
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
      return refusedModule('SyntaxError', `The module ${quoted} does not parse${place}: ${error.message}`);
    }
  }

  /** From the places in prepared source to those in the caller's text. */
  locate(stack: string): string {
    const located = readFrames(stack).map((frame) => ({ ...frame, ...this.#scripts.get(frame.file)?.locate(frame) }));
    return located.map((frame) => `\n${writeFrame(frame)}`).join('');
  }

  trace(stack: string): Trace {
    const frames = readFrames(stack);
    const own = frames.find(({ file }) => file === this.#programFile);
    return { frames: frames.map(writeFrame), position: own && { line: own.line, column: own.column } };
  }

  #register(file: string, prepared: Prepared): string {
    this.#scripts.set(file, prepared);
    if (this.#scripts.size > KEPT_SCRIPTS) this.#scripts.delete(this.#scripts.keys().next().value!);
    return `${prepared.script}\n//# sourceURL=${file}`;
  }
}
