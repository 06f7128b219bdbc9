import { MODULE_FILE_PREFIX, PROGRAM_FILE_PREFIX } from '@hardwall/protocol/bridge';
import { SourceError, type Position } from '../source/failure.js';
import { prepare, refusedModule, type Prepared } from '../source/prepare.js';
import { listNames } from './hints.js';

/** A long-lived context keeps the maps of this many scripts. Older frames keep their lines, but not their columns. */
const KEPT_SCRIPTS = 64;
const FRAME = /^ {4}at (?:(.*) \()?(?:async )?(\S+):(\d+):(\d+)\)?$/;
const MAX_FRAME_LENGTH = 1000;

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

  /** The guest wrote this stack, so only lines in the form of a frame of one of its own scripts are kept. */
  trace(stack: string): Trace {
    const lines = stack.split('\n');
    const trace: Trace = { frames: [], position: undefined };
    const first = lines.findLastIndex((line) => !line.startsWith('    at ')) + 1;
    for (const text of lines.slice(first, first + 30)) {
      const [, name, file = '', line, column] = (text.length <= MAX_FRAME_LENGTH && FRAME.exec(text)) || [];
      if (!file.startsWith(PROGRAM_FILE_PREFIX) && !file.startsWith(MODULE_FILE_PREFIX)) continue;
      const written = { line: Number(line), column: Number(column) };
      if (![written.line, written.column].every((part) => part >= 1 && Number.isSafeInteger(part))) continue;
      const position = this.#scripts.get(file)?.locate(written) ?? written;
      if (file === this.#programFile) trace.position ??= position;
      const place = `${file}:${position.line}:${position.column}`;
      trace.frames.push(`    at ${name ? `${name} (${place})` : place}`);
    }
    return trace;
  }

  #register(file: string, prepared: Prepared): string {
    this.#scripts.set(file, prepared);
    if (this.#scripts.size > KEPT_SCRIPTS) this.#scripts.delete(this.#scripts.keys().next().value!);
    return `${prepared.script}\n//# sourceURL=${file}`;
  }
}
