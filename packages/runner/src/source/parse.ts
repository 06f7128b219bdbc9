import { Parser, type Options, type Program } from 'acorn';
import { SourceError } from './source-error.js';

// A program becomes the body of a function, where `using` is allowed.
const BodyParser = Parser.extend(
  (Base) =>
    class extends Base {
      get allowUsing(): boolean {
        return true;
      }
    },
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
