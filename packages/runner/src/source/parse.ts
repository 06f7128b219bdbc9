import { Parser, type Options, type Program } from 'acorn';
import { collectBeforeParsing } from './garbage.js';
import { SourceError } from './source-error.js';

/**
 * A list of the names in a scope. acorn searches its lists at every declaration, which takes quadratic time with plain
 * arrays. It uses only these members, and tests only whether `indexOf` found the name.
 */
class NameList {
  0: string | undefined;
  #names: Set<string> | undefined;

  push(name: string): void {
    this[0] ??= name;
    (this.#names ??= new Set()).add(name);
  }

  indexOf(name: string): number {
    return this.#names?.has(name) ? 0 : -1;
  }
}

/** The parts of acorn's parser that its plugins use, and that its types leave out. */
interface ParserInternals {
  enterScope(flags: number): void;
  currentScope(): Record<'var' | 'lexical' | 'functions', NameList>;
}

const BodyParser = Parser.extend(
  (Base) =>
    class extends (Base as unknown as new () => ParserInternals) {
      // A program becomes the body of a function, where `using` is allowed.
      get allowUsing(): boolean {
        return true;
      }

      override enterScope(flags: number): void {
        super.enterScope(flags);
        const scope = this.currentScope();
        scope.var = new NameList();
        scope.lexical = new NameList();
        scope.functions = new NameList();
      }
    } as unknown as typeof Parser,
);

const OPTIONS: Options = {
  ecmaVersion: 'latest',
  sourceType: 'script',
  allowReturnOutsideFunction: true,
  allowImportExportEverywhere: true,
  allowHashBang: false,
};

export type ParseMode = 'program' | 'module';

export function parse(code: string, kind: ParseMode): Program | SourceError {
  collectBeforeParsing(code);
  try {
    return BodyParser.parse(code, { ...OPTIONS, allowAwaitOutsideFunction: kind === 'program' });
  } catch (error) {
    return parserFailure(error, 1);
  }
}

/** Converts an error from acorn or sucrase. Both end the message with the position, which is removed from it here. */
export function parserFailure(error: unknown, columnOffset: number): SourceError {
  if (error instanceof RangeError) return new SourceError('The program is nested too deeply to parse. Flatten it.');
  const { message, loc } = error as Error & { loc?: { line: number; column: number } };
  const position = loc && { line: loc.line, column: loc.column + columnOffset };
  return new SourceError(message.replace(/ \(\d+:\d+\)$/, '').replace(/^Error transforming \S+ /, ''), position);
}
